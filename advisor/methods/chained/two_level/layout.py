"""What two-level methods know of a table's clusters, and what they tell the user about them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from advisor.advice.rulebook import built_in
from advisor.methods.task import Task
from advisor.missingness.findings.clusters import describes_clusters, rows_in_use
from advisor.missingness.findings.groups import Groups
from advisor.numerics.nesting import Nesting
from advisor.specs.errors import listing
from advisor.specs.running import Event
from advisor.tables.column import Column, Status


def within_clusters(task: Task, cluster: Column) -> Task:
    """The task without its empty rows, which would count as average members of their clusters."""
    in_use = rows_in_use(task.table, cluster, built_in())
    return task if in_use.all() else replace(task, table=task.table.take(np.flatnonzero(in_use)))


class Layout:
    def __init__(self, task: Task, cluster: Column) -> None:
        """The task is one that `within_clusters` gave."""
        self.task, self.name, self.nesting = task, cluster.name, Nesting.of(cluster.values)
        groups, denied = Groups(cluster), task.table.setup.decisions.get("per-cluster") == "no"
        self.fixed = {
            column.name
            for column in task.informative
            if not (denied and len(column.missing_rows)) and describes_clusters(groups, column)
        }

    def seen(self, column: Column) -> int:
        """The number of clusters in which a column has a value."""
        return len(np.unique(self.nesting.of_row[column.known]))

    def per_cluster(self, column: Column) -> Column:
        """A fixed column with one row per cluster: one with a value if there is any, and else one to be filled."""
        order = np.lexsort((column.status != Status.MISSING, ~column.known, self.nesting.of_row))
        return column.take(order[np.cumsum(self.nesting.sizes) - self.nesting.sizes])

    def events(self, targets: list[Column]) -> Iterator[Event]:
        say, count = built_in().say, len(self.nesting)
        if few := [column.name for column in targets if self.seen(column) < self.task.settings.fewest_groups]:
            words = {"column": self.name, "columns": listing(few), "fewest": self.task.settings.fewest_groups}
            yield Event(say("few-clusters-imputed", **words), serious=True)
        for column in (column for column in targets if column.name not in self.fixed):
            rows = self.nesting.of_row
            if unseen := len(np.setdiff1d(rows[column.missing_rows], rows[column.known])):
                yield Event(say("cluster-unseen", column=column.name, cluster=self.name, count=unseen, of=count))
        if alone := np.count_nonzero(self.nesting.sizes == 1):
            yield Event(say("clusters-of-one", column=self.name, count=alone, of=count))

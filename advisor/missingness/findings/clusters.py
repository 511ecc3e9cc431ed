"""Which column holds the clusters, and which columns describe a whole cluster."""

import numpy as np

from advisor.advice.rulebook import Rulebook
from advisor.missingness.findings.groups import Groups
from advisor.missingness.findings.inquiry import Inquiry
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.tables.column import Column, Mask, Status
from advisor.tables.table import Table

_FEWEST_PAIRS = 7  # that chance would give, so that finding none happens once in a thousand
_FEWEST_AGREEING = 20  # rows that repeat their cluster's value, where the clusters are too few to be counted instead


def cluster_column(table: Table) -> Column | None:
    """The column of schools, clinics or the like, if some of them hold several rows. Matched sets are not such."""
    column = table.with_role("cluster")
    return column if column and column.repeats and table.structure != "case-control" else None


def rows_in_use(table: Table, cluster: Column, book: Rulebook) -> Mask:
    """The rows that have a value or are to get one. Each needs a cluster, and they need more than one between them."""
    in_use = np.asarray(np.any([c.known | (c.status == Status.MISSING) for c in table.modelled], axis=0))
    if len(blank := np.flatnonzero(in_use & ~cluster.known)):
        words = {"column": cluster.name, "count": counted(len(blank), "row"), "rows": listing(blank + 1, 5)}
        raise AdvisorError(book.say("blank-cluster", **words))
    if len(np.unique(cluster.values[in_use])) < 2:
        raise AdvisorError(book.say("one-cluster", column=cluster.name))
    return in_use


def describes_clusters(groups: Groups, column: Column) -> bool:
    """Whether a column differs between clusters and never within one."""
    if groups.fixes(column):
        return True
    rows = groups.column.known & column.known
    counts = np.bincount(groups.of_row[rows])
    if np.count_nonzero(counts > 1) < 2 or rows.sum() - np.count_nonzero(counts) < _FEWEST_AGREEING:
        return False
    one = np.empty(len(groups))
    one[groups.of_row[rows]] = column.values[rows]
    repeated = one[: len(counts)][counts > 1]
    return bool(np.ptp(repeated) > 0 and (one[groups.of_row[rows]] == column.values[rows]).all())


def find_per_cluster(table: Table, inquiry: Inquiry) -> Table:
    """A cluster stands in the same relation to its fixed columns as a person does, so the same record serves."""
    cluster = cluster_column(table)
    if cluster is None or table.relations.per_person:
        return table
    groups = Groups(cluster)
    fixed = [column.name for column in table.modelled if describes_clusters(groups, column)]
    if holed := [name for name in fixed if len(table[name].missing_rows)]:
        evidence = f"Never differing within one {cluster.name}: {listing(holed, 5)}."
        holed *= inquiry.ask("per-cluster", "per-cluster", holed, evidence, settled=True) == "yes"
    if once := [column.name for column in table.modelled if _recorded_once(groups, column)]:
        evidence = f"Never recorded in more than one row of a {cluster.name}: {listing(once, 5)}."
        holed += once * (inquiry.ask("once-per-cluster", "per-cluster", once, evidence) == "yes")
    return table.relating(per_person=(cluster.name, *holed)) if holed else table


def _recorded_once(groups: Groups, column: Column) -> bool:
    """Whether no cluster has two values of it, though chance would have given many such pairs."""
    pairs = column.known.mean() ** 2 * (groups.sizes @ (groups.sizes - 1)) / 2
    if not len(column.missing_rows) or pairs < _FEWEST_PAIRS:
        return False
    return bool(np.bincount(groups.of_row[groups.column.known & column.known]).max(initial=0) == 1)

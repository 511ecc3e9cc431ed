"""The imputation classes of class means and hot decks: named by the user, or found in the table.

Found classes cross two scores, the chance of a hole and the predicted value (Little 1986). Bias in a mean needs both
to vary within a class, so it is removed when either regression puts the rows in the right order.
"""

from functools import cached_property
from itertools import accumulate

import numpy as np

from advisor.methods.bias_checks import unlike_donors
from advisor.methods.last_pass import Sample
from advisor.numerics.arrays import Floats, Rows
from advisor.numerics.classes import crossed, cut, members, merged, numbered
from advisor.specs.errors import AdvisorError, counted
from advisor.specs.running import Event


class Classes:
    def __init__(self, sample: Sample) -> None:
        self.sample, options = sample, sample.task.options
        self._given, self._smallest, self._tree = options["classes"], options["smallest"], options.get("find") == "tree"
        if self._given and self._tree:
            raise AdvisorError("Name the classes or have a tree find them, not both. Leave out 'classes' or 'find'.")
        self._names = [sample.task.table[name].name for name in self._given or () if name != sample.column.name]
        self.predictors = tuple(self._names) if self._given else sample.predictors
        self.origin = "the given classes" if self._given else "classes from a tree" if self._tree else "found classes"

    def flat(self) -> tuple[Rows, tuple[Event, ...]]:
        """One set of classes, in which every recipient has donors."""
        classes, events = self._flat()
        of_donors, of_recipients = np.split(classes, [self.sample.donors])
        sums = np.bincount(of_donors, self.prediction[: self.sample.donors])
        return classes, (*events, *self.imbalance(sums[of_recipients] / np.bincount(of_donors)[of_recipients]))

    def imbalance(self, of_donors: Floats) -> tuple[Event, ...]:
        """A warning if the recipients' predictions differ from these, which are their donors'."""
        sample = self.sample
        return tuple(unlike_donors(sample.task, sample.column, self.prediction[sample.donors :] - of_donors))

    def _flat(self) -> tuple[Rows, tuple[Event, ...]]:
        if self._tree:
            return self._leaves(), ()
        if not self._given:
            return self._by_scores(), ()
        classes = self.ladder()[0]
        joined = merged(classes, self.prediction, self.sample.donors, self._smallest)
        message = (
            f"{self.sample.column.name}: classes with under {counted(self._smallest, 'observed value')} were merged "
            f"with the most similar, which left {joined.max() + 1:,} of {classes.max() + 1:,}."
        )
        return joined, (Event(message),) * bool(joined.max() < classes.max())

    def ladder(self) -> list[Rows]:
        """Classes from narrow to wide, the last with donors for every recipient."""
        if self._given:
            return ladder_of(self.sample, self._names)
        wide = self._by_scores()
        centres = np.bincount(wide, self.prediction) / np.bincount(wide)
        return [crossed(wide, (self.prediction > _steady(centres)[wide]).astype(np.intp)), wide]

    def _by_scores(self) -> Rows:
        """Groups by the chance of a hole, and within each of them groups by the predicted value."""
        sample, groups = self.sample, _groups(self.sample, 2)
        # A linear probability model serves, because only the order of its scores is used.
        chance = _steady(sample.fitted(np.where(np.arange(len(sample.rows)) < sample.donors, 0.0, 1.0)))
        outer = merged(cut(chance, groups), chance, sample.donors, self._smallest)
        inner = np.empty_like(outer)
        for rows in members(outer, outer.max() + 1):
            prediction, donors = self.prediction[rows], int(rows.searchsorted(sample.donors))
            inner[rows] = merged(cut(prediction, groups), prediction, donors, self._smallest)
        return crossed(outer, inner)

    @cached_property
    def prediction(self) -> Floats:
        """In standard deviations. For labels, it is of the combination of them that the predictors explain best."""
        observed = self.sample.observed
        if self.sample.column.kind != "nominal":
            return _steady(self.sample.fitted((observed - observed.mean()) / observed.std()))
        indicators = _indicators(observed)
        fitted = self.sample.fitted((indicators - indicators.mean(axis=0)) / np.sqrt(indicators.mean(axis=0)))
        return _steady(fitted @ np.linalg.eigh(fitted.T @ fitted)[1][:, -1])

    def _leaves(self) -> Rows:
        """A regression tree, the successor of the AID and CHAID that Scheffer 5.3.6 names."""
        from sklearn.tree import DecisionTreeRegressor

        sample = self.sample
        y = _indicators(sample.observed) if sample.column.kind == "nominal" else sample.observed / sample.observed.std()
        leaves = max(_groups(sample, 1), 2)
        tree = DecisionTreeRegressor(min_samples_leaf=self._smallest, max_leaf_nodes=leaves, random_state=0)
        return numbered(tree.fit(sample.x[: sample.donors], y).apply(sample.x))


def ladder_of(sample: Sample, names: list[str]) -> list[Rows]:
    """The classes formed by all these columns, then by all but the last, and so on down to none."""
    table, most = sample.task.table, sample.task.settings.most_modelled_levels
    values = {name: sample.values(name) for name in names}
    parts = {name: numbered(values[name]) for name in names}
    measured = [n for n in names if table[n].kind in ("continuous", "count", "date") and parts[n].max() >= most]
    for name in measured:
        known = ~np.isnan(values[name])
        parts[name] = np.zeros_like(parts[name])
        parts[name][known] = 1 + cut(values[name][known], _groups(sample, len(measured)))
    return list(accumulate(parts.values(), crossed, initial=np.zeros(len(sample.rows), dtype=np.intp)))[::-1]


def _groups(sample: Sample, scores: int) -> int:
    """The classes grow in number as the root of the rows, so that their bias shrinks faster than the standard error."""
    return int(sample.task.options.get("groups") or np.ceil(len(sample.rows) ** (0.5 / scores)))


def _indicators(values: Floats) -> Floats:
    return np.asarray((values[:, None] == np.unique(values)) * 1.0)


def _steady(score: Floats) -> Floats:
    """Without rounding, noise in the last digits would order rows whose scores are equal."""
    return np.round(score, 10)

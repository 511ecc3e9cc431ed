"""Data augmentation under a multivariate linear mixed model, as in Schafer's PAN (Scheffer 5.8.3 and 7.7).

The incomplete numbers are the outcomes. The complete columns and their cluster means are the predictors, and each
cluster or person has a random intercept for every outcome, with random slopes on time or on what the analysis names.
P step: numerics/random_effects.py. I step: each row's holes given its other outcomes and its cluster's effects.
"""

from dataclasses import replace

import numpy as np

from advisor.advice.rulebook import built_in
from advisor.methods.chained.compatible import refuse_incompatible
from advisor.methods.chained.two_level.layout import Layout, within_clusters
from advisor.methods.encoding import Encoded, categorical_in
from advisor.methods.multiple.joint.augmentation import augment
from advisor.methods.multiple.joint.setting import Setting
from advisor.methods.task import Multiple, Task
from advisor.numerics.arrays import Floats, Rows, location_and_scale
from advisor.numerics.conditional import Conditionals
from advisor.numerics.linear import independent, without_redundant
from advisor.numerics.matching import match
from advisor.numerics.random_effects import Design, LinearEffects
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.running import Event
from advisor.tables.column import Column
from advisor.tables.table import Table

MOST_EFFECTS = 60  # outcomes times random terms; each cluster needs a system of that size solved at every step


def run(task: Task) -> Multiple:
    refuse_incompatible(task)
    group = _group(task.table)
    task = within_clusters(task, group)
    layout = Layout(task, task.table[group.name])
    task, events = _without_what_it_cannot_draw(task, layout)
    setting = Setting(task)
    if not setting.targets:
        raise AdvisorError(built_in().say("pan-nothing"))
    model = _Model(setting, layout)
    setting.events += [*events, *layout.events(setting.targets)]
    notes = {column.name: ", then matched to an observed value" for column in setting.targets if column.kind == "count"}
    return augment(setting, lambda rng: _Chain(model, rng), setting.described(model.name, notes))


def _group(table: Table) -> Column:
    repeating = [column for role in ("id", "cluster") if (column := table.with_role(role)) and column.repeats]
    if len(repeating) != 1:
        raise AdvisorError(built_in().say("pan-three-levels" if repeating else "pan-no-groups"))
    return repeating[0]


def _without_what_it_cannot_draw(task: Task, layout: Layout) -> tuple[Task, list[Event]]:
    """Categories would have to be rounded, and a cluster's own value would come out different in each of its rows."""
    say, blocked = built_in().say, categorical_in(task.formula) | layout.fixed
    blocked |= set(task.formula.slopes if task.formula else ())
    left = [column for column in task.incomplete if column.categorical or column.name in blocked]
    if not left:
        return task, []
    if needed := [column.name for column in left if task.formula and column.name in task.formula.columns]:
        raise AdvisorError(say("pan-cannot-draw", columns=listing(needed), group=layout.name))
    table = task.table.with_columns(replace(column, role="carry") for column in left)
    message = say("pan-left", columns=listing(column.name for column in left), group=layout.name)
    return replace(task, table=table), [Event(message, serious=True)]


class _Model:
    def __init__(self, setting: Setting, layout: Layout) -> None:
        task, nesting = setting.task, layout.nesting
        self.task, self.nesting = task, nesting
        encoded = Encoded(setting.columns, task.formula, fixed=setting.fixed)
        self.targets = [(column, encoded.blocks[column.name]) for column in setting.targets]
        if transformed := [block.name for _, block in self.targets if block.transform]:
            raise AdvisorError(f"The model transforms {listing(transformed)}, which has holes. Use the method mice.")
        slots = [block.slot.start for _, block in self.targets]
        self.y, self.unknown = encoded.matrix[:, slots], ~np.column_stack([column.known for column in setting.targets])
        self.incomplete = np.flatnonzero(self.unknown.any(axis=1))
        unseen = nesting.sums((~self.unknown).astype(np.float64)) == 0
        self.unseen = {j: np.flatnonzero(clusters) for j, clusters in enumerate(unseen.T) if clusters.any()}
        self.conditionals = Conditionals(self.unknown[self.incomplete])
        flags = [block.flag for _, block in self.targets if block.flag is not None]
        x = np.delete(encoded.matrix, [*slots, *flags], axis=1)
        sloped = [name for name in (task.formula.slopes if task.formula else ()) if name in encoded.blocks]
        slopes = {name: encoded.matrix[:, encoded.blocks[name].slot] for name in sloped}
        if (time := task.table.with_role("time")) and task.table[layout.name].role == "id" and len(time.tally[0]) > 1:
            slopes[time.name], visits = _course(time, task.settings.most_visits)
            x = np.hstack([x, visits])
        z = np.hstack([x[:, :1], *slopes.values()])
        if z.shape[1] * len(slots) > MOST_EFFECTS:
            raise AdvisorError(built_in().say("pan-too-wide", count=z.shape[1] * len(slots), most=MOST_EFFECTS))
        # The cluster-level columns come first, and then as many means as the clusters can support.
        fixed, means = nesting.constant(x), nesting.means(x)
        level = np.hstack([means[:, fixed], means[:, ~fixed]])
        room = min(layout.seen(column) for column in setting.targets) // task.settings.rows_per_predictor
        level = level[:, independent(level.T @ level)[: max(int(room), 1)]]
        x = np.hstack([x, *(level[nesting.of_row] * term[:, None] for term in z.T)])
        self.design = Design.of(without_redundant(x), z, nesting, level)
        if (fewest := min(int(column.known.sum()) for column in setting.targets)) <= self.design.x.shape[1] + len(
            slots
        ):
            raise AdvisorError(built_in().say("pan-too-few-rows", fewest=fewest, terms=self.design.x.shape[1]))
        on = f" and a random slope on {listing(slopes)}" * bool(slopes)
        self.name = f"multivariate linear mixed model with a random intercept{on} for each {layout.name}"


def _course(time: Column, most_visits: int) -> tuple[Floats, Floats]:
    """Time as a straight line for the random slope, and as a mean for each visit, or else a curve."""
    if not time.known.all():
        raise AdvisorError(built_in().say("pan-blank-time", column=time.name))
    center, scale = location_and_scale(time.values)
    line, visits = ((time.values - center) / scale)[:, None], time.tally[0]
    scheduled = len(visits) <= most_visits and time.tally[1].min() >= 5
    return line, (time.values[:, None] == visits[1:]) * 1.0 if scheduled else line ** np.arange(1, 4)


class _Chain:
    def __init__(self, model: _Model, rng: np.random.Generator) -> None:
        self._model, self._rng = model, rng
        self._sampler = LinearEffects(len(model.nesting), model.design.z.shape[1] - 1, model.y.shape[1])
        self._y = np.where(model.unknown, rng.standard_normal(model.y.shape), model.y)

    def _means(self, rows: Rows) -> Floats:
        design, sampler = self._model.design, self._sampler
        own = np.einsum("nq,nqr->nr", design.z[rows], sampler.effects[design.nesting.of_row[rows]])
        return np.asarray(design.x[rows] @ sampler.coefficients + own)

    def step(self) -> dict[str, Floats]:
        model, rows = self._model, self._model.incomplete
        self._sampler.step(model.design, self._y, self._rng)
        for outcome, clusters in model.unseen.items():
            self._sampler.redraw(clusters, outcome, self._rng)
        means = self._means(rows)
        centred = np.where(model.unknown[rows], 0.0, model.y[rows] - means)
        self._y[rows] = means + model.conditionals.draw(centred, self._sampler.precision, self._rng)
        return self._fills()

    def _fills(self) -> dict[str, Floats]:
        pairs = enumerate(self._model.targets)
        return {column.name: block.decode(self._y[column.missing_rows, j]) for j, (column, block) in pairs}

    def finish(self) -> dict[str, Floats]:
        """A count takes the value of a row whose expected value, given all else, is near its own."""
        model, fills, precision = self._model, self._fills(), self._sampler.precision
        for j, (column, block) in enumerate(model.targets):
            if column.kind == "count":
                residuals = self._y - self._means(np.arange(len(self._y)))
                expected = self._y[:, j] - residuals @ precision[j] / precision[j, j]
                scores = expected[column.known], expected[column.missing_rows]
                chosen = match(*scores, model.task.options["donors"], self._rng, proper=True)
                fills[column.name] = column.values[column.known][chosen]
                self._y[column.missing_rows, j] = block.encode(fills[column.name])[:, 0]
        return fills

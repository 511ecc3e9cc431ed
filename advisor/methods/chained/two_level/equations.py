"""Turns a sampler's equations into two-level ones, with no more cluster-level predictors than the clusters support."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from advisor.advice.rulebook import built_in
from advisor.methods.chained.column_models import Matching, Normal
from advisor.methods.chained.compatible import CompatibleEquation
from advisor.methods.chained.drawing import Drawer, Equation
from advisor.methods.chained.sampler import Sampler
from advisor.methods.chained.selection import effective_rows
from advisor.methods.chained.two_level.compatible import PER_CLUSTER_FAMILIES, CompatiblePerCluster, CompatibleWithin
from advisor.methods.chained.two_level.drawers import NestedEquation, PerCluster, WithinClusters
from advisor.methods.chained.two_level.layout import Layout
from advisor.methods.shapes import is_bell_shaped
from advisor.numerics.arrays import Floats, Rows
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.specs.running import Event
from advisor.tables.column import Column

BURN_IN = 5  # steps of a column's own sampler before its first draw; the later sweeps go on from there
LONE_BURN_IN = 25  # where there is only one sweep


class TwoLevel:
    def __init__(self, sampler: Sampler, layout: Layout) -> None:
        self._sampler, self._layout, self._task, self._encoded = sampler, layout, sampler.task, sampler.encoded
        formula, terms, blocks = sampler.task.formula, sampler.encoded.terms, sampler.encoded.blocks
        self._in_model = {*formula.columns, *terms} if formula else set()
        self._fixed = layout.fixed | {term for term, used in terms.items() if layout.fixed.issuperset(used)}
        self._sloped = [name for name in (formula.slopes if formula else ()) if name in blocks]
        self._crowded: list[str] = []

    def draw_fixed_columns_once(self) -> None:
        equations = self._sampler.equations
        self._sampler.equations = [self._per_cluster(e) if e.column.name in self._fixed else e for e in equations]

    def add_random_effects(self) -> None:
        sampler = self._sampler
        sampler.equations = [e if isinstance(e, NestedEquation) else self._within(e) for e in sampler.equations]
        sampler.events += self._events()

    def _events(self) -> Iterator[Event]:
        say, formula = built_in().say, self._task.formula
        yield from self._layout.events([equation.column for equation in self._sampler.equations])
        if self._crowded:
            yield Event(say("cluster-predictors-limited", columns=listing(self._crowded)))
        if formula and (lost := [name for name in formula.slopes if name not in self._sloped]):
            yield Event(say("slope-not-imputed", columns=listing(lost)), serious=True)

    def _within(self, equation: Equation) -> NestedEquation:
        column, offered = equation.column, self._offered(equation)
        seen, in_model = self._layout.seen(column), column.name in self._in_model
        needed = [name for name in offered if in_model and name in self._in_model and name in self._fixed]
        chosen = self._chosen(column, offered, needed, seen / self._task.settings.rows_per_predictor)
        used = [name for name in offered if name not in self._fixed or name in chosen]
        inner = replace(equation, predictors=np.r_[0, self._encoded.indices(used)])
        averaged = self._encoded.indices([name for name in chosen if name not in self._fixed])
        model = CompatibleWithin if isinstance(equation, CompatibleEquation) else WithinClusters
        return self._nested(column, inner, model, averaged)

    def _per_cluster(self, equation: Equation) -> NestedEquation:
        column, task, offered = self._layout.per_cluster(equation.column), self._task, self._offered(equation)
        needed = [name for name in offered if {name, column.name} <= self._in_model]
        used, seen = len(self._encoded.indices(needed)), int(column.known.sum())
        if used + 2 > seen and len(column.missing_rows):
            words = {"seen": counted(seen, "cluster"), "used": counted(used, "other coefficient")}
            raise AdvisorError(built_in().say("too-few-clusters-seen", column=column.name, **words))
        model: type[Drawer] = PerCluster
        if isinstance(equation, CompatibleEquation):
            if equation.family not in PER_CLUSTER_FAMILIES:
                raise AdvisorError(built_in().say("cluster-interaction-family", column=column.name))
            # These also join the outcome's model, where a mean that merely echoes the outcome would do harm.
            model, offered = CompatiblePerCluster, [name for name in offered if name in needed or name in self._fixed]
        elif equation.model is Matching and task.options["numbers"] == "auto" and column.name not in task.column_models:
            # Clusters are few, so a donor's prediction is seldom close, and matching pulls the fills inwards.
            normal = Normal.suits(column, equation.block) and is_bell_shaped(column)
            equation = replace(equation, model=Normal if normal else Matching)
        room = effective_rows(column) / task.settings.rows_per_predictor
        predictors = np.r_[0, self._encoded.indices(self._chosen(equation.column, offered, needed, room))]
        inner = replace(equation, column=column, predictors=predictors)
        return self._nested(equation.column, inner, model, self._encoded.indices([]))

    def _nested(self, column: Column, inner: Equation, model: type[Drawer], averaged: Rows) -> NestedEquation:
        formula, blocks = self._task.formula, self._encoded.blocks
        slopes = np.array([j for name in self._sloped for j in np.r_[blocks[name].slot]], dtype=np.intp)
        burn_in = BURN_IN if self._sampler.first_length() >= BURN_IN else LONE_BURN_IN
        is_outcome = formula is not None and column.name in formula.outcomes and column.name not in formula.slopes
        flat = (column, inner.block, model, inner.predictors, inner.donors)
        return NestedEquation(*flat, inner, self._layout.nesting, averaged, slopes, is_outcome, burn_in)

    def _offered(self, equation: Equation) -> list[str]:
        return list(dict.fromkeys(self._encoded.owners[index] for index in equation.predictors[1:]))

    def _chosen(self, column: Column, offered: list[str], needed: list[str], room: float) -> list[str]:
        """What predicts at the level of clusters: the model's columns first, then those most related there."""
        if len(self._encoded.indices(offered)) <= room:
            return offered
        own, chosen = self._cluster_means(column.name), list(needed)
        strength = {name: float(np.abs(own.T @ self._cluster_means(name)).max(initial=0)) for name in offered}
        others = (name for name in offered if name not in needed)
        for name in sorted(others, key=lambda name: (name not in self._in_model, -strength[name])):
            if len(self._encoded.indices([*chosen, name])) <= room:
                chosen.append(name)
        self._crowded += [column.name] * (len(chosen) < len(offered))
        return chosen

    def _cluster_means(self, name: str) -> Floats:
        """Of the known values, centred and of unit length, so that products of them are correlations."""
        block, nesting = self._encoded.blocks[name], self._layout.nesting
        counts = nesting.sums(block.known.astype(np.float64))[:, None]
        means = nesting.sums(self._encoded.matrix[:, block.slot]) / np.maximum(counts, 1)
        means = np.where(counts > 0, means - means[counts[:, 0] > 0].mean(axis=0), 0.0)
        return np.asarray(means / np.maximum(np.linalg.norm(means, axis=0), 1e-9))

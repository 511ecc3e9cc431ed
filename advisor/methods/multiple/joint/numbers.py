"""The normal part of a joint model: its matrix, draws for its holes, and the way back to legal values."""

from collections.abc import Sequence

import numpy as np

from advisor.methods.encoding import Block, Encoded
from advisor.methods.joint_normal import informative, with_holes_open
from advisor.methods.multiple.joint.setting import Setting
from advisor.numerics.arrays import Floats, draw_by_scores, nearest_place
from advisor.numerics.conditional import Conditionals
from advisor.numerics.matching import match
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.running import Event
from advisor.tables.column import Column

MOST_COLUMNS = 1000
FLOOR = 1e-6  # a ridge per row that changes no estimate, but keeps the covariance invertible
LEGALISING_SWEEPS = 3  # one would leave each column matched to the others' impossible values


class Numbers:
    def __init__(self, setting: Setting, columns: Sequence[Column], predictors: int = 0) -> None:
        """`predictors` counts the coefficients that each column's mean has besides an intercept."""
        self._setting, task = setting, setting.task
        encoded = Encoded(columns, task.formula, fixed=setting.fixed)
        if (width := len(encoded.owners) - 1) > MOST_COLUMNS:
            raise AdvisorError(
                f"These columns and their categories come to {width:,} variables, and a joint normal model takes at "
                f"most {MOST_COLUMNS:,}. Leave some out, or use the method mice."
            )
        values = with_holes_open(encoded.matrix, encoded, columns)
        values = values if len(setting.rows) == len(values) else values[setting.rows]
        kept = informative(values)
        self.values = values[:, 1:] if len(kept) == width else values[:, kept]
        if unused := [name for name in encoded.blocks if name not in {encoded.owners[index] for index in kept}]:
            setting.events.append(Event(f"{listing(unused)} added nothing to the other columns, and was not used."))
        self._targets = [
            (column, block := encoded.blocks[column.name], kept.searchsorted(np.r_[block.slot]))
            for column in columns
            if len(column.missing_rows)
        ]
        if transformed := [block.name for _, block, _ in self._targets if block.transform]:
            raise AdvisorError(f"The model transforms {listing(transformed)}, which has holes. Use the method mice.")
        self._discrete = [target for target in self._targets if target[0].kind != "continuous" or _labelled(target[1])]
        self.incomplete = np.flatnonzero(np.isnan(self.values).any(axis=1))
        self._missing = np.isnan(self.values[self.incomplete])
        self._conditionals = Conditionals(self._missing) if len(self.incomplete) else None
        self._rounding = task.options.get("categories") == "round"
        self.ridge = self._ridge(len(kept) + predictors)

    def _ridge(self, width: int) -> float:
        task, floor = self._setting.task, FLOOR * len(self.values)
        if task.options["ridge"] is not None:
            return float(max(task.options["ridge"], floor))
        fewest = min((int(column.known.sum()) for column in self._setting.targets), default=len(self.values))
        if (ridge := width - fewest / task.settings.rows_per_predictor) <= floor:
            return floor
        message = (
            f"A column has only {fewest:,} values to learn {width:,} relations from, so a ridge prior worth "
            f"{ridge:.2g} rows was added. It weakens those relations."
        )
        self._setting.events.append(Event(message, serious=ridge > 1))
        return ridge

    @property
    def notes(self) -> dict[str, str]:
        """What is done to each discrete column's draws, to follow the model's name."""
        ways = {True: ", then a category drawn by discriminant analysis", False: ", then matched to an observed value"}
        return {c.name: ", rounded" if self._rounding else ways[_labelled(block)] for c, block, _ in self._discrete}

    def draw(self, means: Floats, precision: Floats, rng: np.random.Generator) -> Floats:
        """The incomplete rows, each hole drawn given the rest of its row. `means` has one row, or one for every row."""
        part, means = self.values[self.incomplete], means if means.ndim == 1 else means[self.incomplete]
        if not self._conditionals:
            return part
        part -= means
        part[self._missing] = 0.0
        part = self._conditionals.draw(part, precision, rng)
        part += means
        return part

    def whole(self, drawn: Floats) -> Floats:
        completed = self.values.copy()
        completed[self.incomplete] = drawn
        return completed

    def fills(self, drawn: Floats) -> dict[str, Floats]:
        """The draws in each column's own units. Dummies give the category that they are nearest to."""
        fills = {}
        for column, block, slot in self._targets:
            own = drawn[self.incomplete.searchsorted(self._setting.holes_of(column))[:, None], slot]
            if _labelled(block):
                fills[column.name] = _levels(column)[np.column_stack([1 - own.sum(axis=1), own]).argmax(axis=1)]
            else:
                fills[column.name] = block.decode(own[:, 0])
        return fills

    def legal(self, drawn: Floats, means: Floats, precision: Floats, rng: np.random.Generator) -> dict[str, Floats]:
        """Fills in which counts and categories hold values that can occur. They are also put into `drawn`.

        Rounding would bias them (Horton et al. 2003), so each is drawn again given the rest of its completed row.
        """
        fills = self.fills(drawn)
        if self._rounding or not self._discrete:
            return fills | {column.name: _rounded(column, fills[column.name]) for column, _, _ in self._discrete}
        covariance, means = np.asarray(np.linalg.inv(precision), np.float64), np.atleast_2d(means)
        for _ in range(LEGALISING_SWEEPS if len(self._discrete) > 1 else 1):
            for column, block, slot in self._discrete:
                self._setting.task.monitor.check()
                holes, own = self._setting.holes_of(column), precision[np.ix_(slot, slot)]
                # The column's expected value, in every row, given all the others.
                slopes = -np.linalg.solve(own, precision[slot]).T
                slopes[slot] = 0.0
                expected = self.values @ slopes
                expected[self.incomplete] = drawn @ slopes
                expected += means[:, slot] - means @ slopes
                if _labelled(block):
                    scores = _discriminant(expected[holes], own, means[0, slot], covariance[np.ix_(slot, slot)])
                    fills[column.name] = _levels(column)[draw_by_scores(scores, rng)]
                else:
                    donors, pool = column.known[self._setting.rows], self._setting.task.options["donors"]
                    chosen = match(expected[donors, 0], expected[holes, 0], pool, rng, proper=True)
                    fills[column.name] = column.values[column.known][chosen]
                drawn[self.incomplete.searchsorted(holes)[:, None], slot] = block.encode(fills[column.name])
        return fills


def _labelled(block: Block) -> bool:
    return block.dummies is not None


def _levels(column: Column) -> Floats:
    return np.unique(column.values[column.known])


def _rounded(column: Column, fill: Floats) -> Floats:
    if not column.categorical:
        return np.asarray(fill.round().clip(0)) if column.kind == "count" else fill
    return column.points[nearest_place(column.points, fill)]


def _discriminant(expected: Floats, precision: Floats, mean: Floats, covariance: Floats) -> Floats:
    """log p(k | rest), which is that of p(k) · N(dummies of k | rest) / N(dummies of k) up to a constant."""
    shares = np.maximum(np.concatenate([[1 - mean.sum()], mean]), 1e-4)
    corners = np.eye(len(shares))[:, 1:]
    gaps, from_mean = corners[:, None, :] - expected, corners - mean
    alone = (from_mean @ np.linalg.inv(covariance) * from_mean).sum(axis=1)
    return np.asarray((np.log(shares) + alone / 2)[:, None] - (gaps @ precision * gaps).sum(axis=2) / 2)

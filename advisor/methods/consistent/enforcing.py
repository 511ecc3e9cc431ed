"""Changing one copy's fills as little as possible, until the table's bounds and relations hold."""

from collections.abc import Collection
from typing import Self

import numpy as np

from advisor.methods.consistent.sums import Part, share_out
from advisor.missingness.findings.deduction import persons_value
from advisor.missingness.findings.solving import computed, legal, solve_for
from advisor.numerics.arrays import nearest_place
from advisor.specs.running import Event
from advisor.tables.column import Column, Floats, Mask, Rows, Status
from advisor.tables.relations import Identity, Test
from advisor.tables.table import Fills, Table

_REDRAWS = 20


class Enforcer:
    def __init__(self, table: Table, fills: Fills, rng: np.random.Generator, pinned: Collection[str]) -> None:
        """The fills of a `pinned` derived column stand, and its parts give way. Any other is computed afresh."""
        self._table, self._relations, self._rng, self._pinned = table, table.relations, rng, pinned
        self._derived = {identity.column: identity for identity in self._relations.identities}
        names = dict.fromkeys([*self._relations.columns, *(c.name for c in table if np.isfinite(c.bounds).any())])
        self._values = {name: table[name].filled(fills.get(name)).copy() for name in names}
        self._free = {name: table[name].status == Status.MISSING for name in names}
        self.fills = dict(fills)
        self.drawn: dict[str, Floats] = {}  # the fills that filters then took away, in case a shift calls for them
        self.events: list[Event] = []

    def run(self) -> Self:
        self._keep_in_bounds()
        self._one_per_person()
        self._identities(self._pinned)
        if self._relations.filters or self._relations.rules:
            self._conditions()
            self._one_per_person()
            self._identities(())
        for name, values in self._values.items():
            fill = values[self._table[name].missing_rows]
            if name in self.fills or not np.isnan(fill).all():
                self.fills[name] = fill
        for identity in self._relations.identities:
            self._check(identity)
        if self._relations.filters:
            self._empty_what_was_not_asked()
        self._values, self._free = {}, {}  # whole columns, which would be kept for every copy
        return self

    def _empty_what_was_not_asked(self) -> None:
        """A follow-up keeps its fill only where its filter is known to hold. Losing one can close a further one."""
        gated = [*(gate.column for gate in self._relations.filters), *self._derived]
        self.drawn = {name: self.fills[name] for name in gated if name in self.fills}
        changed = True
        while changed:
            holes = sum(np.isnan(self._values[name]).sum() for name in self.drawn)
            for gate in self._relations.filters:
                shut = (gate.condition.evaluate(self._values) != 1) & ~self._table.asked(gate.column)
                self._values[gate.column][shut] = np.nan
            for name, identity in self._derived.items():
                self._values[name][self._free[name] & np.isnan(identity.formula.evaluate(self._values))] = np.nan
            changed = holes < sum(np.isnan(self._values[name]).sum() for name in self.drawn)
        self.fills |= {name: self._values[name][self._table[name].missing_rows] for name in self.drawn}

    def _keep_in_bounds(self) -> None:
        for name, values in self._values.items():
            low, high = self._table[name].bounds
            if (outside := self._free[name] & ((values < low) | (values > high))).any():
                values[outside] = values[outside].clip(low, high)
                self.events.append(
                    Event(f"Fills for {name} that fell outside its bounds were moved to the nearer one.")
                )

    def _one_per_person(self) -> None:
        for name in self._relations.per_person[1:]:
            if (free := self._free[name]).any():
                person = self._table[self._relations.per_person[0]]
                self._values[name][free] = persons_value(person, self._values[name])[free]

    def _at(self, names: Collection[str], rows: Rows) -> dict[str, Floats]:
        return {name: self._values[name][rows] for name in names}

    def _identities(self, pinned: Collection[str]) -> None:
        movable = {name: free.copy() for name, free in self._free.items()}
        for identity in self._relations.identities:
            column, values = self._table[identity.column], self._values[identity.column]
            free, wanted = self._free[column.name], values.copy()
            if column.name not in pinned:
                wanted[free] = self._computed(identity, np.flatnonzero(free))
            wanted[free] = wanted[free].clip(*_limits(column, np.flatnonzero(free)))
            self._fit_parts(identity, wanted, movable)
            for part in identity.formula.columns:
                movable[part] &= free
            movable[column.name] &= free
        for identity in self._relations.identities:
            column, rows = self._table[identity.column], np.flatnonzero(self._free[identity.column])
            self._values[column.name][rows] = self._computed(identity, rows).clip(*_limits(column, rows))

    def _computed(self, identity: Identity, rows: Rows) -> Floats:
        column, parts = self._table[identity.column], self._at(identity.formula.columns, rows)
        from_whole_parts = not any((values % 1 > 0).any() for values in parts.values())
        values = computed(identity, parts)
        return _nearest(column, values) if column.coded or (column.categorical and from_whole_parts) else values

    def _fit_parts(self, identity: Identity, wanted: Floats, movable: dict[str, Mask]) -> None:
        """Move the parts that are not fixed until the formula gives `wanted`."""
        parts = identity.formula.columns
        rows = np.flatnonzero(np.any([movable[name] for name in parts], axis=0))
        gaps = wanted[rows] - identity.formula.evaluate(self._at(parts, rows))
        rows = rows[np.abs(gaps) > 1e-9 * np.abs(wanted[rows]) + 1e-12]
        self._values[identity.column][rows] = wanted[rows]
        if not len(rows):
            return
        if identity.weights:
            members = [self._part(name, weight, rows, movable[name][rows]) for name, weight in identity.weights.items()]
            gaps = wanted[rows] - identity.formula.evaluate(self._at(parts, rows))
            for name, moved in zip(parts, share_out(members, gaps, self._rng), strict=True):
                self._values[name][rows] = _nearest(self._table[name], moved) if self._table[name].coded else moved
        else:
            self._solve_one_part(identity, rows, movable)
        for name in parts:
            if name in self._derived:
                self._fit_parts(self._derived[name], self._values[name].copy(), movable)

    def _part(self, name: str, weight: float, rows: Rows, movable: Mask) -> Part:
        column, values = self._table[name], self._values[name]
        seen = column.values[column.known] if column.known.any() else np.zeros(1)
        drawn_whole = name in self._derived or not (values[column.missing_rows] % 1 > 0).any()
        whole = column.whole and column.known.any() and drawn_whole
        low, high = _limits(column, rows)
        return Part(
            values[rows], movable, weight, float(seen.var()) or 1.0, low, high, bool(whole), bool(seen.min() >= 0)
        )

    def _solve_one_part(self, identity: Identity, rows: Rows, movable: dict[str, Mask]) -> None:
        # Measurements go first, since a count or a category can seldom take the value that is needed.
        for part in sorted(
            (self._table[name] for name in identity.formula.columns), key=lambda c: c.kind != "continuous"
        ):
            if len(own := rows[movable[part.name][rows]]):
                values = self._at(identity.columns, own)
                solved = legal(part, solve_for(identity, part, values, values[part.name]))
                low, high = _limits(part, own)
                found = (solved >= low) & (solved <= high)
                self._values[part.name][own[found]] = solved[found]
                rows = np.setdiff1d(rows, own[found])

    def _conditions(self) -> None:
        for gate in self._relations.filters:
            self._redraw(gate.condition, self._table.asked(gate.column), 1.0)
        every = np.arange(len(self._table))
        for rule in self._relations.rules:
            column = self._table[rule.column]
            value = np.broadcast_to(rule.value.evaluate(self._at(rule.columns, every)), every.shape)
            self._redraw(rule.condition, np.abs(column.values - value) > 1e-9, 0.0)
        for rule in self._relations.rules:
            column, values = self._table[rule.column], self._at(rule.columns, every)
            value = legal(column, np.broadcast_to(rule.value.evaluate(values), every.shape))
            rows = self._free[column.name] & (rule.condition.evaluate(values) == 1) & ~np.isnan(value)
            self._values[column.name][rows] = value[rows]
            self._free[column.name] = self._free[column.name] & ~rows

    def _redraw(self, condition: Test, rows: Mask, wanted: float) -> None:
        """In these rows a recorded value shows how the condition came out. Fills that deny it take a donor's."""
        names = condition.columns
        holds = condition.evaluate({name: self._values[name] for name in names})
        wrong = np.flatnonzero(rows & (holds == 1 - wanted) & np.any([self._free[name] for name in names], axis=0))
        donors = np.flatnonzero(holds == wanted)
        for _ in range(_REDRAWS if len(donors) else 0):
            if not len(wrong):
                break
            lent = self._at(names, self._rng.choice(donors, len(wrong)))
            trial = {n: np.where(self._free[n][wrong], lent[n], self._values[n][wrong]) for n in names}
            mended = (condition.evaluate(trial) == wanted) & ~np.isnan(list(trial.values())).any(axis=0)
            for name in names:
                self._values[name][wrong[mended]] = trial[name][mended]
            wrong = wrong[~mended]

    def _check(self, identity: Identity) -> None:
        rows = np.flatnonzero(np.any([self._table[name].status == Status.MISSING for name in identity.columns], axis=0))
        values = self._at(identity.columns, rows)
        gaps = np.abs(identity.formula.evaluate(values) - values[identity.column])
        if (gaps > identity.tolerance + 1e-6 * np.abs(values[identity.column]) + 1e-9).any():
            formula = f"{identity.column} = {identity.formula.text}"
            message = f"In some rows no possible value makes {formula} hold. Check their recorded values."
            self.events.append(Event(message, serious=True))


def _limits(column: Column, rows: Rows) -> tuple[Floats, Floats]:
    low, high = (np.full(len(rows), end) for end in column.possible)
    if column.intervals is None:
        return low, high
    return np.fmax(low, column.intervals[rows, 0]), np.fmin(high, column.intervals[rows, 1])


def _nearest(column: Column, values: Floats) -> Floats:
    nearest = column.points[nearest_place(column.points, values)]
    return np.where(np.isfinite(values), nearest, np.nan)

"""Pieces shared by methods that treat one column at a time."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from advisor.methods.task import ColumnModel, Single, Task
from advisor.numerics.arrays import Floats, Mask, Rows
from advisor.specs.errors import AdvisorError, counted, listing
from advisor.specs.running import Event
from advisor.tables.column import Column


def fillable(task: Task, suits: Callable[[Column], bool], needs: str) -> tuple[list[Column], tuple[Event, ...]]:
    """The incomplete columns that a method can fill, and an event for the rest. `needs` says what it fills."""
    unsuited = [column.name for column in task.incomplete if not suits(column)]
    message = f"This method fills only {needs}, which rules out {listing(unsuited)}. The method mice fills every kind."
    needed = set(task.formula.columns) & set(unsuited) if task.formula else set()
    if needed or (unsuited and len(unsuited) == len(task.incomplete)):
        raise AdvisorError(message)
    return [column for column in task.incomplete if suits(column)], (Event(message),) * bool(unsuited)


def holds_numbers(column: Column) -> bool:
    return not column.coded


def weighted(task: Task, model: str) -> str:
    """The name of a model that uses a survey's weights where there are any."""
    return f"weighted {model}" if task.table.survey else model


def fill_each(
    columns: Iterable[Column], events: tuple[Event, ...], model: str, fill: Callable[[Column, Floats], Floats | float]
) -> Single:
    """Fill each column from its own observed values."""
    fills = {c.name: np.full(len(c.missing_rows), fill(c, c.values[c.known]), dtype=np.float64) for c in columns}
    return Single(fills, events=events, models=tuple(ColumnModel(name, model) for name in fills))


def within_range(column: Column, fill: Floats) -> tuple[Floats, tuple[Event, ...]]:
    """Hold fills inside what the column allows: its bounds, the ends of a scale, or zero for a count."""
    held = fill.clip(*column.possible)
    moved = f"Fills for {column.name} that fell outside its possible range were moved to the nearest limit."
    return held, (Event(moved),) * bool((np.abs(held - fill) > 1e-9).any())


def impossible(column: Column, fill: Floats) -> bool:
    """Whether some fills are out of bounds, or negative though no observed value is."""
    low, high = column.possible
    return bool(((fill < low) | (fill > high)).any() or ((fill < 0).any() and not (column.values < 0).any()))


def held_prediction(column: Column, fill: Floats) -> tuple[Floats, tuple[Event, ...]]:
    """As `within_range`, and a column that is never negative has no negative expected value either."""
    fill, events = within_range(column, fill)
    if not impossible(column, fill):
        return fill, events
    return fill.clip(0), (Event(f"Some predictions for {column.name} were negative, and were raised to zero."),)


def reuse(name: str, donors: Rows) -> Event:
    """How hard the donors of one column were worked, given each recipient's donor."""
    uses = np.unique(donors, return_counts=True)[1]
    again = f"{(uses > 1).sum():,} gave more than once, and the busiest {uses.max():,} times"
    return Event(
        f"{name}: {counted(len(donors), 'hole')} took values from {counted(len(uses), 'donor')}; "
        f"{again if uses.max() > 1 else 'none was reused'}."
    )


def stacked(columns: Sequence[Column]) -> tuple[Floats, Mask]:
    """The columns side by side, and which of them hold labels."""
    return np.column_stack([column.values for column in columns]), np.array([column.coded for column in columns])


def likeliest_note(names: Sequence[str]) -> tuple[Event, ...]:
    message = f"The holes in {listing(names)} got their likeliest category. That suits prediction, but biases shares."
    return (Event(message, serious=True),) * bool(names)

"""What the methods for categorical columns share. They differ only in how they find each category's probability."""

from collections.abc import Callable

import numpy as np

from advisor.methods.chained.column_models import Normal
from advisor.methods.chained.sampler import by_kind
from advisor.methods.columnwise import likeliest_note
from advisor.methods.last_pass import Draft, Filled, Sample
from advisor.methods.task import Single, Task
from advisor.numerics.arrays import Floats, Rows, draw_categories
from advisor.numerics.categorical import CategoricalFit
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.running import Event
from advisor.specs.setup import Kind

# Takes a sample and its donors' categories, numbered from 0. Gives a (categories, recipients) matrix.
Chances = Callable[[Sample, Rows], tuple[Floats, tuple[Event, ...]]]


def fill_categories(task: Task, kinds: tuple[Kind, ...], model: str, chances: Chances) -> Single:
    """Columns of other kinds are filled as stochastic regression fills them, so that the file is complete."""
    most, rng = task.settings.most_modelled_levels, task.rng(1)
    suited = [column for column in task.incomplete if column.kind in kinds and len(column.levels) <= most]
    if task.incomplete and not suited:
        raise AdvisorError(
            f"This method is for {listing(kinds)} columns with at most {most} categories, and no such column has "
            "holes. The method stochastic-regression fills every kind."
        )

    def fill(sample: Sample) -> Filled:
        points, codes = np.unique(sample.observed, return_inverse=True)
        probabilities, events = chances(sample, codes)
        if task.options["pick"] == "likeliest":
            return Filled(points[probabilities.argmax(axis=0)], model, sample.predictors, events, drawn=False)
        return Filled(points[draw_categories(probabilities, rng)], model, sample.predictors, events)

    names = [column.name for column in suited]
    others = [column.name for column in task.incomplete if column.name not in names]
    note = Event(f"This method does not suit {listing(others)}, so stochastic regression filled those holes.")
    result = Draft(task, by_kind(task, Normal)).possible().refill(suited, fill, keep_others=True)
    return result.noting([note] * bool(others) + [*likeliest_note(names * (task.options["pick"] != "draw"))])


def logit_chances(fitter: type[CategoricalFit]) -> Chances:
    def chances(sample: Sample, codes: Rows) -> tuple[Floats, tuple[Event, ...]]:
        fit = fitter(codes, sample.x.shape[1])
        fit.fit(sample.x[: sample.donors], np.ones(sample.donors), tolerance=1e-6)
        return fit.probabilities(sample.x[sample.donors :]), ()

    return chances

"""The general location model: categories from a model for their table, and numbers normal within its cells.

    p(categories, numbers) = p(categories) · N(numbers | design(categories) · B, Σ)        (Scheffer 3.7.4)

Without numbers it is the model for categories alone.
"""

import numpy as np

from advisor.methods.encoding import categorical_in
from advisor.methods.multiple.joint.augmentation import augment
from advisor.methods.multiple.joint.cells import Cells, Form, SaturatedForm, chosen_form
from advisor.methods.multiple.joint.numbers import Numbers
from advisor.methods.multiple.joint.setting import Setting
from advisor.methods.task import Multiple, Task
from advisor.numerics.arrays import Floats
from advisor.numerics.contingency import Location
from advisor.numerics.multivariate import MultivariateFit
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.running import Event

LEAST_SHRINKAGE = 0.01  # gives a finite mean to a category in which a number is never seen


def impute(task: Task, wanted: str) -> Multiple:
    """`wanted` names the form of the model for the categories."""
    setting = Setting(task)
    as_categories = categorical_in(task.formula)
    categorical = [column for column in setting.columns if column.categorical or column.name in as_categories]
    numeric = [column for column in setting.columns if column not in categorical]
    if not categorical:
        raise AdvisorError("This method needs a column of categories, and there is none. Use normal-da or mice.")
    form = chosen_form(Cells(setting, categorical), numeric, wanted)
    _refuse_unsupported_terms(setting, form, [column.name for column in numeric])
    numbers, name = None, form.name
    if numeric:
        numbers = Numbers(setting, numeric, form.design(form.cells.data.codes[:1]).shape[1] - 1)
        free = isinstance(form, SaturatedForm) and form.cell_means
        means = "a mean of their own in each cell" if free else "means that add up the categories' effects"
        message = f"{listing(column.name for column in numeric)}: modelled as normal, with {means}."
        setting.events.append(Event(message))
        name = f"general location model ({name} for the categories)"
    models = setting.described(name, numbers.notes if numbers else {})
    return augment(setting, lambda rng: _Chain(form, numbers, rng), models)


class _Chain:
    def __init__(self, form: Form, numbers: Numbers | None, rng: np.random.Generator) -> None:
        self._form, self._numbers, self._rng = form, numbers, rng
        self._walk = form.start(rng)
        if numbers:
            width = numbers.values.shape[1]
            self._means, self._precision = np.zeros(width), np.eye(width)
            self._drawn = numbers.draw(self._means, self._precision, rng)

    def step(self) -> dict[str, Floats]:
        form, numbers, walk, rng = self._form, self._numbers, self._walk, self._rng
        if numbers is None:
            walk.step(None, rng)
            return form.cells.fills(walk.codes)
        completed, shrinkage = numbers.whole(self._drawn), max(numbers.ridge, LEAST_SHRINKAGE)
        fit = MultivariateFit.of(form.design(walk.codes), completed, numbers.ridge, shrinkage)
        coefficients, self._precision = fit.draw(rng)
        walk.step(Location(completed, coefficients, self._precision), rng)
        self._means = form.design(walk.codes) @ coefficients
        self._drawn = numbers.draw(self._means, self._precision, rng)
        return form.cells.fills(walk.codes) | numbers.fills(self._drawn)

    def finish(self) -> dict[str, Floats]:
        numbers = self._numbers and self._numbers.legal(self._drawn, self._means, self._precision, self._rng)
        return self._form.cells.fills(self._walk.codes) | (numbers or {})


def _refuse_unsupported_terms(setting: Setting, form: Form, numeric: list[str]) -> None:
    """Only a saturated table holds every interaction, and then only among categories and in the outcome's mean."""
    formula = setting.task.formula
    if not (formula and formula.nonlinear_terms and any(c.name in formula.columns for c in setting.targets)):
        return
    if (
        isinstance(form, SaturatedForm)
        and (form.cell_means or not numeric)
        and set(numeric).isdisjoint(formula.covariates)
    ):
        return
    raise AdvisorError(
        f"The model has an interaction or transformation that this table's {form.name} lacks, so its imputations would "
        "bias the result. Use the method mice, which imputes so as to agree with such terms."
    )

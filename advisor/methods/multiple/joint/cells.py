"""The categorical part of a joint model, and the choice of a form that the table can support."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from advisor.methods.encoding import categorical_in
from advisor.methods.multiple.joint.setting import Setting
from advisor.numerics.arrays import Floats, Rows, bootstrap_weights, draw_categories
from advisor.numerics.contingency import Categories, Location, Saturated
from advisor.numerics.loglinear import TwoWay, association_count, design_of
from advisor.numerics.newton import WEAK_RIDGE
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.running import Event
from advisor.tables.column import Column

# Beyond these sizes a single step takes about a second.
MOST_CELLS = 200_000
MOST_COMPLETIONS = 20_000_000
MOST_ASSOCIATIONS = 2500
MOST_CELL_MEANS = 200
DUMMY_RIDGE = 1 / 10**2  # the log odds ratio between the ends of two scales can be far larger than a slope
FIT_TOLERANCE = 0.01  # per parameter: a refit may stop a tenth of a standard error short, and then takes that step


class Cells:
    """The categorical columns as numbered levels. Cells that will never hold a value form one further level."""

    def __init__(self, setting: Setting, columns: Sequence[Column]) -> None:
        self.setting, self.columns = setting, columns
        self._points = [np.unique(column.values[column.known]) for column in columns]
        codes = np.column_stack(
            [p.searchsorted(c.values[setting.rows]) for c, p in zip(columns, self._points, strict=True)]
        )
        missing = np.zeros(codes.shape, dtype=bool)
        for j, column in enumerate(columns):
            missing[setting.holes_of(column), j] = True
        codes[missing] = 0
        self.data = Categories(codes, missing, tuple((codes.max(axis=0) + 1).tolist()), tuple(map(len, self._points)))

    def fills(self, codes: Rows) -> dict[str, Floats]:
        holes = self.data.missing
        return {c.name: self._points[j][codes[holes[:, j], j]] for j, c in enumerate(self.columns) if holes[:, j].any()}

    def features(self, scored: bool) -> list[Floats]:
        """Centred dummies for each column, or with `scored` one standardised score for an ordered column's levels."""
        found = []
        for column, points, shares in zip(self.columns, self._points, self.data.shares, strict=True):
            features = np.eye(len(shares))[:, 1:]
            if scored and column.kind == "ordinal":
                weights = shares[: len(points)] / shares[: len(points)].sum()
                scores = (points - weights @ points) / np.sqrt(weights @ (points - weights @ points) ** 2)
                features = np.column_stack(
                    [np.pad(scores, (0, len(shares) - len(points))), features[:, len(points) - 1 :]]
                )
            found.append(features - shares @ features)
        return found


class Form(ABC):
    """A model for the categories, and the design through which they set the means of any numbers."""

    name: str

    def __init__(self, cells: Cells, features: list[Floats]) -> None:
        self.cells, self.features = cells, features

    def design(self, codes: Rows) -> Floats:
        return np.column_stack([np.ones(len(codes)), design_of(self.features, codes)])

    @abstractmethod
    def start(self, rng: np.random.Generator) -> "Walk": ...


class Walk(ABC):
    codes: Rows

    @abstractmethod
    def step(self, location: Location | None, rng: np.random.Generator) -> None:
        """Draw the parameters given `codes`, and then the holes in `codes`."""


class SaturatedForm(Form):
    name = "saturated multinomial model"

    def __init__(self, cells: Cells, numbers: Sequence[Column]) -> None:
        super().__init__(cells, cells.features(scored=False))
        setting, data = cells.setting, cells.data
        self.model = Saturated(data, setting.task.options["prior"])
        self.estimate = self.model.expected_counts(setting.task.monitor.check)
        seen = [~data.missing.any(axis=1) & column.known[setting.rows] for column in numbers]
        counts = [np.bincount(self.model.cell_of(data.codes[rows]), minlength=data.cells).min() for rows in seen]
        enough = min(counts, default=0) >= setting.task.options["rows_per_cell"]
        self.cell_means = enough and data.cells <= MOST_CELL_MEANS

    def design(self, codes: Rows) -> Floats:
        return np.eye(self.cells.data.cells)[self.model.cell_of(codes)] if self.cell_means else super().design(codes)

    def start(self, rng: np.random.Generator) -> Walk:
        return _SaturatedWalk(self, rng)


class _SaturatedWalk(Walk):
    def __init__(self, form: SaturatedForm, rng: np.random.Generator) -> None:
        self._form = form
        self.codes = form.model.impute(form.model.draw_parameters(form.estimate, rng), rng)

    def step(self, location: Location | None, rng: np.random.Generator) -> None:
        model = self._form.model
        counts = np.bincount(model.cell_of(self.codes), minlength=model.data.cells).astype(np.float64)
        if location:
            location = Location(
                location.values, self._form.design(model.all_cells) @ location.coefficients, location.precision
            )
        self.codes = model.impute(model.draw_parameters(counts, rng), rng, location)


class TwoWayForm(Form):
    def __init__(self, cells: Cells, scored: bool) -> None:
        super().__init__(cells, cells.features(scored))
        setting, as_categories = cells.setting, categorical_in(cells.setting.task.formula)
        if scored and (names := [c.name for c in cells.columns if c.kind == "ordinal" and c.name in as_categories]):
            message = (
                f"The model gives each level of {listing(names)} its own effect, but the imputations assume a trend."
            )
            setting.events.append(Event(message, serious=True))
        self.ridge = WEAK_RIDGE if scored else DUMMY_RIDGE
        self.name = "linear-by-linear association model" if scored else "log-linear model with all two-way terms"

    def start(self, rng: np.random.Generator) -> Walk:
        return _TwoWayWalk(self, rng)


class _TwoWayWalk(Walk):
    """The parameters are drawn by refitting with Bayesian-bootstrap weights (Newton and Raftery 1994)."""

    def __init__(self, form: TwoWayForm, rng: np.random.Generator) -> None:
        data = form.cells.data
        self._model, self.codes = (
            TwoWay(data, form.features, form.ridge, form.cells.setting.task.monitor.check),
            data.codes.copy(),
        )
        for j, (shares, holes) in enumerate(zip(data.shares, data.missing.T, strict=True)):
            self.codes[holes, j] = draw_categories(np.tile(shares[: data.drawable[j], None], holes.sum()), rng)

    def step(self, location: Location | None, rng: np.random.Generator) -> None:
        self._model.refit(self.codes, bootstrap_weights(len(self.codes), rng), FIT_TOLERANCE * len(self._model.theta))
        self.codes = self._model.impute(self.codes, rng, location)


def chosen_form(cells: Cells, numbers: Sequence[Column], wanted: str) -> Form:
    """The form asked for, or for "auto" the richest that the table can support."""
    faults: list[str] = []
    for name in ("saturated", "two-way", "linear-by-linear") if wanted == "auto" else (wanted,):
        scored = name == "linear-by-linear"
        fault = _saturated_fault(cells, wanted == "auto") if name == "saturated" else _two_way_fault(cells, scored)
        if fault is None:
            form = SaturatedForm(cells, numbers) if name == "saturated" else TwoWayForm(cells, scored)
            cells.setting.events += [Event(f"{' '.join(faults)} So a {form.name} was used.")] * bool(faults)
            return form
        faults.append(f"The {name} model {fault}.")
    raise AdvisorError(f"{' '.join(faults)} Leave some columns out, or use the method mice.")


def _saturated_fault(cells: Cells, needs_rows: bool) -> str | None:
    data, complete = cells.data, int((~cells.data.missing.any(axis=1)).sum())
    size = f"{data.cells:,}" if data.cells < 10**12 else "over a trillion"
    if data.cells > MOST_CELLS:
        return f"has {size} cells, and the limit is {MOST_CELLS:,}"
    if data.completions > MOST_COMPLETIONS:
        return f"could complete these rows in {data.completions:,.0f} ways, and the limit is {MOST_COMPLETIONS:,}"
    if needs_rows and len(data.levels) > 1 and complete < cells.setting.task.options["rows_per_cell"] * data.cells:
        return f"has {size} cells, too many for {complete:,} complete rows"
    return None


def _two_way_fault(cells: Cells, scored: bool) -> str | None:
    features = cells.features(scored)
    if (count := association_count(features)) > MOST_ASSOCIATIONS:
        return f"has {count:,} association terms, and the limit is {MOST_ASSOCIATIONS:,}"
    width = sum(matrix.shape[1] for matrix in features)
    for column, matrix in zip(cells.columns, features, strict=True):
        terms, seen = matrix.shape[1] * (width - matrix.shape[1]), int(column.known.sum())
        if len(column.missing_rows) and seen < cells.setting.task.settings.rows_per_predictor * terms:
            return f"has {terms:,} terms for {column.name}, too many for its {seen:,} values"
    return None

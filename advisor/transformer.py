"""A scikit-learn transformer. docs/single-imputation.md describes it."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from advisor.advice.rulebook import built_in
from advisor.missingness.findings.prepare import design_only
from advisor.numerics.arrays import Floats
from advisor.numerics.prediction import Predictor
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.setup import Setup
from advisor.tables.reading import from_frame
from advisor.tables.stacks import copy_counter


class Imputer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Learns from training rows to fill any hole from the rest of its row. It never looks at the outcome.

    Numbers get a linear regression's prediction, held within the training range, and labels (text, category or
    boolean columns) their likeliest category. A DataFrame comes back as a DataFrame, and an array as an array.
    `add_indicator` appends a 0/1 column for each column that had holes in training.

    Each row is filled from itself alone, so a DataFrame that looks like a series, repeated measures, clusters or a
    survey is refused, unless `independent_rows` says that this is what is wanted.
    """

    def __init__(self, add_indicator: bool = False, independent_rows: bool = False) -> None:
        self.add_indicator = add_indicator
        self.independent_rows = independent_rows

    def fit(self, X: Any, y: object = None) -> Self:
        frame, settings = self._frame(X, reset=True), built_in().settings
        if counter := copy_counter(frame.items()):
            raise AdvisorError(
                f"The table holds several imputed copies, numbered by {counter}, so every case would be counted many "
                "times. Fit on the table as it was before imputation."
            )
        if empty := list(frame.columns[frame.isna().all()]):
            raise AdvisorError(f"No training row has a value for {listing(empty)}. Leave that out.")
        if isinstance(X, pd.DataFrame) and not self.independent_rows:
            _refuse_structure(frame)
        self.levels_: dict[int, pd.Index[Any] | None] = {}
        for place, (_, cells) in enumerate(frame.items()):
            if cells.dtype.kind in "iuf":
                self.levels_[place] = None
            elif cells.dtype.kind not in "mM":
                levels = pd.Index(cells.dropna().astype(object).unique(), dtype=object)
                # Mostly different labels are identifiers or free text, which pass through like dates.
                if len(levels) <= max(settings.most_modelled_levels, cells.count() // 2):
                    self.levels_[place] = levels
        if not self.levels_:
            raise AdvisorError("No column holds numbers or categories, so there is nothing to learn from.")
        values, labels = self._values(frame), np.array([levels is not None for levels in self.levels_.values()])
        self.predictor_ = Predictor.fit(values, labels, settings.rows_per_predictor, lambda: None)
        self.limits_ = np.nanmin(values, axis=0), np.nanmax(values, axis=0)
        self.flagged_ = np.flatnonzero(frame.isna().any().to_numpy() & self.add_indicator)
        return self

    def transform(self, X: Any) -> Any:
        check_is_fitted(self)
        frame = self._frame(X, reset=False)
        predicted, holes = self.predictor_.predict(self._values(frame)).clip(*self.limits_), frame.isna().to_numpy()
        columns = [cells.reset_index(drop=True) for _, cells in frame.items()]
        for (place, levels), fill in zip(self.levels_.items(), predicted.T, strict=True):
            if holes[:, place].any():
                columns[place] = _filled(columns[place], fill, levels)
        columns += [pd.Series(holes[:, place] * 1.0) for place in self.flagged_]
        filled = pd.concat(columns, axis=1).set_axis(frame.index)
        if not isinstance(X, pd.DataFrame):
            return filled.to_numpy(dtype=np.float64)
        names = self.get_feature_names_out() if hasattr(self, "feature_names_in_") else range(len(columns))
        return filled.set_axis(pd.Index(names) if len(self.flagged_) else X.columns, axis=1)

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        names = OneToOneFeatureMixin.get_feature_names_out(self, input_features)
        return np.array([*names, *(f"{names[place]}_missing" for place in self.flagged_)], dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _frame(self, X: Any, reset: bool) -> pd.DataFrame:
        if isinstance(X, pd.DataFrame):
            validate_data(self, X, reset=reset, skip_check_array=True)
            return X
        return pd.DataFrame(validate_data(self, X, reset=reset, dtype=np.float64, ensure_all_finite="allow-nan"))

    def _values(self, frame: pd.DataFrame) -> Floats:
        """A label that training never saw stays in the output, and predicts nothing."""
        values = np.empty((len(frame), len(self.levels_)))
        for j, (place, levels) in enumerate(self.levels_.items()):
            cells = frame.iloc[:, place]
            if levels is not None:
                codes = levels.get_indexer(pd.Index(cells, dtype=object))
                values[:, j] = np.where(codes < 0, np.nan, codes)
                continue
            values[:, j] = pd.to_numeric(cells, errors="coerce").to_numpy(dtype=np.float64, na_value=np.nan)
            if (~np.isfinite(values[:, j]) & cells.notna().to_numpy()).any():
                raise AdvisorError(f"{cells.name} is a column of numbers, but holds text or an infinite value.")
        return values


def _refuse_structure(frame: pd.DataFrame) -> None:
    # A series is recognised only in a column with holes, and the training rows may have none.
    probe = frame.copy()
    probe.iloc[-1, [place for place, dtype in enumerate(frame.dtypes) if dtype.kind == "f"]] = np.nan
    try:
        findings = design_only(from_frame(probe, Setup()), built_in())[1]
    except AdvisorError:
        return  # it is not a table that the advice could read
    for found in findings:
        if found.kind == "structure" and found.doubt and found.doubt.taken == "yes":
            raise AdvisorError(
                f"The rows do not look independent. {found.message} Imputer fills each row from itself alone, and "
                "advisor.impute would use that structure. To go on regardless, pass independent_rows=True."
            )


def _filled(cells: "pd.Series[Any]", fill: Floats, levels: "pd.Index[Any] | None") -> "pd.Series[Any]":
    if levels is None:
        return pd.Series(np.where(cells.isna(), fill, pd.to_numeric(cells).to_numpy(dtype=np.float64, na_value=np.nan)))
    labels = cells.astype(object).where(cells.notna(), pd.Series(levels[fill.astype(np.intp)], dtype=object))
    if isinstance(cells.dtype, pd.CategoricalDtype):
        new = levels.difference(cells.cat.categories, sort=False).infer_objects()
        return labels.astype(cells.cat.add_categories(new).dtype if len(new) else cells.dtype)
    # A column with no value in these rows may have been read as numbers.
    return labels.infer_objects() if cells.isna().all() else labels.astype(cells.dtype)

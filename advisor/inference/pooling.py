"""Analyse each imputed copy, and combine the results."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial

import numpy as np

from advisor.inference.likelihood_ratio import likelihood_ratios
from advisor.methods.task import Multiple
from advisor.models.analysis import Analysis, FitError
from advisor.models.custom import Custom
from advisor.models.estimates import Estimates
from advisor.models.hypotheses import JointTest
from advisor.models.scales import linked, unlinked
from advisor.numerics import joint_tests
from advisor.numerics.arrays import Floats, Rows
from advisor.numerics.parallel import SERIAL, Workers
from advisor.numerics.rubin import combine
from advisor.specs.errors import AdvisorError, listing, unknown
from advisor.specs.running import Monitor
from advisor.tables.table import Table

JACKKNIFE_GROUPS = 20
_FAILED = "The model failed on an imputed copy of the table (number {})."


@dataclass(frozen=True, eq=False, repr=False)
class Pooled(Estimates):
    """It keeps each copy's estimates, since tests and contrasts are pooled afresh from those."""

    copies: Sequence[Estimates] = ()
    missing_share: float = 0.0  # of a term's variance, in the term where the holes cause most of it
    likelihood_ratios: Callable[[Sequence[str]], tuple[Floats, Floats]] | None = None  # given the terms to drop

    def contrast(self, *contrasts: str | Mapping[str, float]) -> Estimates:
        self.require_covariance()
        weights = self.weights(contrasts)
        return pool([copy.combined(weights) for copy in self.copies])

    def test_at(self, name: str, places: list[int], method: str | None) -> JointTest:
        method, k, m = (method or "D1").upper(), len(places), len(self.copies)
        estimates = np.array([copy.estimate[places] for copy in self.copies])
        covariances = np.array([copy.require_covariance()[np.ix_(places, places)] for copy in self.copies])
        statistics = np.array([joint_tests.wald(*own) for own in zip(estimates, covariances, strict=True)])
        complete_df = float(np.mean([copy.complete_df[places].min() for copy in self.copies]))
        if method not in ("D1", "D2", "D3"):
            raise unknown("test", method, ("D1", "D2", "D3"))
        if np.isnan(statistics).any():
            return JointTest(name, method, np.nan, k, np.nan)
        if method == "D3":
            if self.likelihood_ratios is None:
                raise AdvisorError(
                    "D3 compares the likelihoods of two regressions, and this analysis has none. Use D1."
                )
            own, at_pooled = self.likelihood_ratios([self.terms[place] for place in places])

        def from_copies(kept: Rows) -> JointTest:
            if method == "D1":
                statistic, df, increase = joint_tests.d1(estimates[kept], covariances[kept], complete_df)
            elif method == "D2":
                statistic, df, increase = joint_tests.d2(statistics[kept], k)
            else:
                statistic, df, increase = joint_tests.d3(own[kept], at_pooled[kept], k)
            test = JointTest(name, method, statistic, k, df, increase)
            return test.from_waves(complete_df) if self.serial else test

        # The Monte Carlo error of the p value, by leaving out some copies at a time (Royston, Carlin and White 2009).
        group, error = np.arange(m) % (count := min(m, JACKKNIFE_GROUPS)), np.nan
        if m > 2:
            error = np.std([from_copies(np.flatnonzero(group != j)).p_value for j in range(count)]) * np.sqrt(count - 1)
        squares = np.mean([copy.sum_of_squares(w) for copy, w in zip(self.copies, statistics, strict=True)])
        return replace(from_copies(np.arange(m)), mc_error=float(error), sum_of_squares=float(squares))


def fit_copies(
    analysis: Analysis,
    table: Table,
    imputation: Multiple,
    monitor: Monitor,
    workers: Workers = SERIAL,
    known: Sequence[Estimates] = (),
) -> list[Estimates]:
    """A copy that fails ends the analysis: leaving it out would bias the rest, and averaging it in would be worse.

    `known` holds the fits of the first copies, if those have been made already.
    """

    def fit(index: int) -> Estimates:
        try:
            found = analysis.fit(table, imputation.copy(index))
        except FitError as error:
            raise FitError(f"{_FAILED.format(index + 1)} {error}") from error.__cause__
        monitor.step()
        return replace(found, serial=table.structure == "time-series")

    # A user's function may keep state, and its warnings can be caught only in one thread at a time.
    workers = SERIAL if isinstance(analysis, Custom) else workers
    fits = [*known, *workers.map(fit, range(len(known), imputation.m), monitor, len(table) * len(table.columns))]
    for number, own in enumerate(fits, 1):
        if own.terms != fits[0].terms:
            odd = listing(sorted(set(own.terms) ^ set(fits[0].terms))) or "their order"
            raise FitError(f"{_FAILED.format(number)} Its terms are not those of the first copy: they differ in {odd}.")
    return fits


def analyse_copies(
    analysis: Analysis,
    table: Table,
    imputation: Multiple,
    monitor: Monitor,
    workers: Workers = SERIAL,
    known: Sequence[Estimates] = (),
) -> Pooled:
    """The pooled analysis, ready for any joint test."""
    monitor.begin("Analysing each copy", imputation.m - len(known))
    pooled = pool(fit_copies(analysis, table, imputation, monitor, workers, known))
    return replace(pooled, likelihood_ratios=partial(likelihood_ratios, analysis, table, imputation))


def pool(fits: Sequence[Estimates]) -> Pooled:
    """Rubin's rules, on the scale on which each term is nearly normal."""
    first, m = fits[0], len(fits)
    estimates, errors = np.array([fit.normal for fit in fits]).transpose(1, 0, 2)
    with np.errstate(invalid="ignore"):
        combined = combine(estimates, errors**2, np.mean([fit.complete_df for fit in fits], axis=0), first.serial)
    estimate = unlinked(combined.estimate, first.scales)
    slope = linked(estimate, first.scales)[1]
    std_error, covariance = np.sqrt(combined.total_variance) / slope, None
    if first.covariance is not None:
        within = sum(fit.covariance for fit in fits if fit.covariance is not None) / m
        covariance = within + (1 + 1 / m) * np.atleast_2d(np.cov([fit.estimate for fit in fits], rowvar=False))
        np.fill_diagonal(covariance, std_error**2)
    return replace(
        Pooled(**{part.name: getattr(first, part.name) for part in fields(Estimates)}),
        estimate=estimate,
        std_error=std_error,
        df=combined.df,
        rows=np.mean([fit.rows for fit in fits], axis=0),
        fmi=combined.fmi,
        mc_error=np.sqrt(combined.between_variance / m) / slope,
        covariance=covariance,
        components={name: float(np.mean([fit.components[name] for fit in fits])) for name in first.components},
        basis={name: pool([fit.basis[name] for fit in fits]) for name in first.basis},
        notes=tuple(dict.fromkeys(note for fit in fits for note in fit.notes)),
        copies=fits,
        missing_share=float(np.nan_to_num(combined.missing_share).max(initial=0)),
    )

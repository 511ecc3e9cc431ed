"""From the rounds to a ranking, with its Monte Carlo error."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from advisor.evidence.trial.populations import GENERATORS
from advisor.evidence.trial.rounds import Round
from advisor.evidence.trial.scoring import Score
from advisor.numerics.arrays import Floats, Mask
from advisor.specs.errors import listing
from advisor.study.study import Study

FEWEST_ROUNDS = 6


@dataclass(frozen=True)
class TermScore:
    """Bias is in standard errors of a table with no holes; error and width are multiples of that table's."""

    term: str
    error: float
    bias: float
    bias_mc_error: float
    width: float
    coverage: float


@dataclass(frozen=True)
class Place:
    method: str
    rank: int  # one more than the number of methods that are clearly better
    error: float
    mc_error: float
    behind: float  # the error less that of the first in the list
    behind_mc_error: float  # of that difference, which is paired by round
    bias: float
    width: float
    coverage: float
    coverage_mc_error: float
    error_by_generator: dict[str, float]
    terms: tuple[TermScore, ...]
    failures: int
    failure: str  # the commonest reason
    unfilled: tuple[str, ...]


@dataclass(frozen=True)
class Ranking:
    study: Study = field(repr=False)
    tried: Study = field(repr=False)  # the study under MAR
    places: tuple[Place, ...]  # best first; none if there was nothing to compare
    unranked: dict[str, str]  # each with its reason
    rounds: int
    rounds_used: int
    rows: int  # of the tables tried
    seconds: float
    reversals: tuple[tuple[str, str], ...] = ()  # the first clearly wins by the first generator, and loses by the other
    faults: dict[str, str] = field(default_factory=dict)  # by generator: why it gave no population in some rounds

    @property
    def predicting(self) -> bool:
        return self.study.advice.facts.end_use == "prediction"

    @property
    def leaders(self) -> list[str]:
        return [place.method for place in self.places if place.rank == 1]

    @property
    def orders(self) -> dict[str, list[str]]:
        return {
            generator: [p.method for p in sorted(self.places, key=lambda p: p.error_by_generator[generator])]
            for generator in (self.places[0].error_by_generator if self.places else ())
        }

    def describes(self, study: Study) -> bool:
        """Whether this is about the same table, answers and seed. The choice of method may have changed since."""
        said = [
            (one.interview.setup, one.interview.answers, one.interview.rules, one.interview.choices.seed)
            for one in (self.study, study)
        ]
        if said[0] != said[1] or not study.has_table:
            return False
        ours, theirs = self.study.data.table, study.data.table
        return ours is theirs or (
            ours.names == theirs.names
            and all(np.array_equal(column.values, theirs[column.name].values, equal_nan=True) for column in ours)
        )

    def to_frame(self) -> pd.DataFrame:
        names = ["method", "rank", "error", "mc_error", "behind", "behind_mc_error", "bias", "width", "coverage"]
        rows = [
            [getattr(place, name) for name in names] + list(place.error_by_generator.values()) for place in self.places
        ]
        return pd.DataFrame(rows, columns=[*names, *(f"error_by_{name}" for name in self.orders)]).set_index("method")

    def to_dict(self) -> dict[str, Any]:
        return {
            "criterion": "filled values" if self.predicting else "estimates",
            "assumes": "mar",
            "best": self.leaders,
            "too_close_to_call": len(self.leaders) > 1,
            "ranking": [asdict(place) for place in self.places],
            "unranked": [{"method": method, "reason": reason} for method, reason in self.unranked.items()],
            "order_by_generator": self.orders,
            "reversals": [list(pair) for pair in self.reversals],
            "generator_faults": self.faults,
            "rounds": self.rounds,
            "rounds_used": self.rounds_used,
            "rows": self.rows,
            "seed": self.study.interview.choices.seed,
            "seconds": self.seconds,
        }


def rank(
    study: Study, tried: Study, methods: Sequence[str], played: Sequence[Round], absent: Mapping[str, str], took: float
) -> Ranking:
    book, unranked = study.book, dict(absent)
    faults = {one.generator: one.fault for one in reversed(played) if one.fault}
    rounds = [one for one in played if not one.fault]
    rounds = [one for one in rounds if one.terms == rounds[0].terms]
    entered = [method for method in methods if method not in absent]
    failures = {method: [_failure(one, method, entered) for one in rounds] for method in entered}
    reasons = {method: Counter(filter(None, own)) for method, own in failures.items()}
    for method, own in reasons.items():
        if own.total() > book.settings.compare_failures * len(rounds):
            said = book.say("compare-failed", count=own.total(), rounds=len(rounds))
            unranked[method] = f"{said} {own.most_common(1)[0][0]}"
    ranked = [method for method in entered if method not in unranked]
    # Errors are compared on the same tables, so a round in which one ranked method failed counts for none.
    rounds = [one for at, one in enumerate(rounds) if not any(failures[method][at] for method in ranked)]
    counts = Counter(one.generator for one in rounds)
    rounds = [one for one in rounds if counts[one.generator] > 1]
    rows = round(np.mean([one.rows for one in rounds])) if rounds else 0
    empty = Ranking(study, tried, (), unranked, len(played), len(rounds), rows, took, faults=faults)
    if len(ranked) < 2 or len(rounds) < FEWEST_ROUNDS or not (scores := _Scores(rounds, ranked, study)).terms:
        reason = book.say("compare-alone" if len(ranked) < 2 else "compare-unscored")
        return replace(empty, unranked=dict.fromkeys(ranked, reason) | unranked)
    better, reversals = scores.verdicts(book.settings.significance, book.settings.compare_margin)
    order = np.lexsort((scores.error, better.sum(axis=0))).tolist()
    places = [scores.place(at, order[0], 1 + int(better[:, at].sum()), reasons[ranked[at]]) for at in order]
    return replace(empty, places=tuple(places), reversals=tuple((ranked[a], ranked[b]) for a, b in reversals))


def _failure(played: Round, method: str, entered: Sequence[str]) -> str:
    """A term that no method has, such as a level that the draw lacked, is held against none."""
    if method not in played.scores:
        return played.failures[method]
    some = np.any([np.isfinite(played.scores[other].loss) for other in entered if other in played.scores], axis=0)
    lacking = np.array(played.terms)[some & ~np.isfinite(played.scores[method].loss)]
    return f"It gave no estimate of {listing(lacking)}." if len(lacking) else ""


def _mean(values: Floats, axis: int | None = None) -> Floats:
    """NaN only where every value is."""
    known = np.isfinite(values)
    with np.errstate(all="ignore"):
        return np.asarray(np.where(known, values, 0).sum(axis=axis) / known.sum(axis=axis))


class _Scores:
    """Arrays are (methods, rounds, terms), in standard errors of a table with no holes."""

    def __init__(self, rounds: Sequence[Round], methods: Sequence[str], study: Study) -> None:
        self._rounds, self._methods, self._book = rounds, methods, study.book
        variance = _mean(np.array([one.variance for one in rounds]), 0)
        loss = np.array([[one.scores[method].loss for one in rounds] for method in methods])
        self._kept = (variance > 0) & np.isfinite(loss).any(axis=(0, 1))
        self.terms = [term for term, kept in zip(rounds[0].terms, self._kept, strict=True) if kept]
        self._unit = np.sqrt(variance[self._kept])
        self._loss = loss[:, :, self._kept] / self._unit**2
        self._by_round = _mean(self._loss, 2)
        generators = np.array([one.generator for one in rounds])
        self._halves: dict[str, Mask] = {name: generators == name for name in GENERATORS if name in generators}
        self.error = _root(self._average(self._by_round)[0])

    def _average(self, values: Floats, only: str | None = None) -> tuple[Floats, Floats, float]:
        """Over the rounds, which are the last axis, with equal weight on each generator: mean, its error, and df."""
        parts = [values[..., own] for name, own in self._halves.items() if only in (None, name)]
        means = [_mean(part, -1) for part in parts]
        with np.errstate(all="ignore"):
            variances = [
                _mean((part - mean[..., None]) ** 2, -1) / (np.isfinite(part).sum(axis=-1) - 1)
                for part, mean in zip(parts, means, strict=True)
            ]
        df = sum(part.shape[-1] - 1 for part in parts)
        return np.mean(means, axis=0), np.sqrt(np.sum(variances, axis=0)) / len(parts), df

    def verdicts(self, significance: float, margin: float) -> tuple[Mask, list[tuple[int, int]]]:
        """Which method is clearly better than which, and the pairs on which the generators clearly disagree.

        Clearly is by a paired t test, with Bonferroni's correction for the other methods, and by more than `margin`.
        """
        gaps = self._by_round[None, :] - self._by_round[:, None]

        def clearly(only: str | None) -> Mask:
            gap, mc_error, df = self._average(gaps, only)
            error = _root(self._average(self._by_round, only)[0])
            limit = special.stdtrit(df, 1 - significance / 2 / (len(self._methods) - 1))
            return np.asarray((gap > limit * mc_error) & (error[None, :] > (1 + margin) * error[:, None]))

        each = [clearly(name) for name in self._halves]
        ahead_in_each = np.all([self._average(gaps, name)[0] > 0 for name in self._halves], axis=0)
        return clearly(None) & ahead_in_each, [(a, b) for a, b in np.argwhere(each[0] & each[-1].T).tolist()]

    def place(self, at: int, first: int, rank: int, failures: Counter[str]) -> Place:
        method, error = self._methods[at], float(self.error[at])
        scores = [one.scores[method] for one in self._rounds]
        errors, half, real_half, doubt = (
            self._of(scores, n) for n in ("error", "half_width", "real_half_width", "doubt")
        )
        if self._book.card(method).uncertainty == "bootstrap":
            # Each round made only a few resamples, so their variances are pooled over the rounds.
            half = real_half = np.broadcast_to(np.sqrt(_mean(half**2, 0)), half.shape)
        with np.errstate(all="ignore"):
            # The chance that the interval holds the value in a population from which this one could have come.
            covered = special.ndtr((errors + half) / doubt) - special.ndtr((errors - half) / doubt)
        coverage = self._average(covered.T)[0]
        full = _mean(np.array([one.half_width for one in self._rounds]), 0)[self._kept] / self._unit
        width = _mean(real_half, 0) / full
        bias, bias_error, _ = self._average(errors.T)
        by_term = np.array([_root(self._average(self._loss[at].T)[0]), bias, bias_error, width, coverage]).T.tolist()
        return Place(
            method=method,
            rank=rank,
            error=error,
            mc_error=float(self._average(self._by_round[at])[1] / max(2 * error, 1e-12)),
            behind=float(error - self.error[first]),
            behind_mc_error=float(
                self._average(self._by_round[at] - self._by_round[first])[1] / max(error + self.error[first], 1e-12)
            ),
            bias=float(_root(_mean(bias**2 - bias_error**2))),  # less what chance alone would put there
            width=float(_mean(width)),
            coverage=float(_mean(coverage)),
            coverage_mc_error=float(self._average(_mean(covered, 1))[1]),
            error_by_generator={
                name: float(_root(self._average(self._by_round[at], name)[0])) for name in self._halves
            },
            terms=tuple(TermScore(term, *figures) for term, figures in zip(self.terms, by_term, strict=True)),
            failures=failures.total(),
            failure=failures.most_common(1)[0][0] if failures else "",
            unfilled=tuple(dict.fromkeys(name for score in scores for name in score.unfilled)),
        )

    def _of(self, scores: Sequence[Score], name: str) -> Floats:
        return np.asarray(np.array([getattr(score, name) for score in scores])[:, self._kept] / self._unit)


def _root(squares: Floats) -> Floats:
    return np.asarray(np.sqrt(np.maximum(squares, 0)))

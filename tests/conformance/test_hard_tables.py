"""The right behaviour for each hard table, on the file itself and on a fresh draw under other column names."""

import runpy
from functools import cache

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import advisor
from advisor.specs.errors import AdvisorError
from advisor.tables.writing import write_completed

COPIES = 10


@cache
def _maker(shared):
    return runpy.run_path(str(shared / "hard-tables" / "make.py"))


class Run:
    """A hard table imputed with every suggestion taken. Tests name its columns as the original file does."""

    def __init__(self, shared, folder, number, fresh):
        self.path = next((shared / "hard-tables").glob(f"{number:02d}-*"))
        maker, self.folder = _maker(shared), folder
        self.truth_seed = np.random.default_rng([7, number])
        if fresh:
            frame = maker["TABLES"][self.path.name](self.truth_seed)
            self.path = folder / self.path.name
            self.names = {name: f"v {place}" if number != 25 else f"v{place}" for place, name in enumerate(frame)}
            if number == 25:
                self._relabel(maker, frame)
            else:
                frame.rename(columns=self.names).to_csv(self.path, index=False, float_format="%.10g")
        if number == 25:
            self.given = pyreadstat.read_sav(self.path, user_missing=True)[0]
        else:
            self.given = pd.read_csv(self.path, keep_default_na=False, na_values=[""], skip_blank_lines=False)
        if not fresh:
            self.names = {name: name for name in self.given}
        self._back = {new: old for old, new in self.names.items()}
        self.given = self.given.rename(columns=self._back)
        self.result = advisor.impute(self.path, yes=True, m=COPIES, seed=11 if fresh else None)
        assert list(self.result.completed(0)) == list(self._back)
        self.copies = [self.result.completed(index).rename(columns=self._back) for index in range(COPIES)]
        self.findings = advisor.profile(self.path).findings

    def _relabel(self, maker, frame):
        maker["write_sav"](frame, self.path)
        meta = pyreadstat.read_sav(self.path, user_missing=True)[1]
        parts = {
            "variable_value_labels": meta.variable_value_labels,
            "missing_ranges": meta.missing_ranges,
            "variable_measure": meta.variable_measure,
        }
        renamed = {part: {self.names[name]: value for name, value in held.items()} for part, held in parts.items()}
        pyreadstat.write_sav(frame.rename(columns=self.names), self.path, **renamed)

    def drawn(self, name, rows=None):
        rows = self.given[name].isna() if rows is None else rows
        return pd.concat([copy[name][: len(rows)][rows] for copy in self.copies])

    def stacked(self):
        return pd.concat(self.copies)

    def named_in(self, kind):
        return {self._back[name] for finding in self.findings if finding.kind == kind for name in finding.columns}

    def assert_whole(self, but=()):
        """Outside `but`, every hole is filled and every recorded value is as it was."""
        given = self.given.drop(columns=list(but))
        used = self.given.notna().any(axis=1)
        for copy in self.copies:
            assert len(copy) == len(given)
            assert copy.loc[used, given.columns].notna().all(axis=None)
            assert ((copy[given.columns] == given) | given.isna()).all(axis=None)


@pytest.fixture(params=["as published", "renamed and redrawn"])
def hard(request, shared, tmp_path):
    return lambda number: Run(shared, tmp_path, number, request.param != "as published")


def test_00_the_control_is_imputed_without_a_question(hard):
    run = hard(0)
    run.assert_whole()
    assert not run.findings
    assert run.stacked().age.corr(run.stacked().sbp) == pytest.approx(run.given.age.corr(run.given.sbp), abs=0.05)


def test_01_a_constant_is_named_filled_and_never_a_predictor(hard):
    run = hard(1)
    run.assert_whole()
    assert (run.stacked().consent == 1).all()
    assert run.named_in("constant") == {"consent"}
    assert not any(run.names["consent"] in model.predictors for model in run.result.models)


def test_02_an_empty_column_is_named_and_stays_empty(hard):
    run = hard(2)
    run.assert_whole(but=["ferritin"])
    assert run.stacked().ferritin.isna().all()
    assert run.named_in("empty-column") == {"ferritin"}


def test_03_empty_rows_are_reported_kept_and_not_invented(hard):
    run = hard(3)
    run.assert_whole()
    empty = run.given.isna().all(axis=1)
    assert empty.sum() == 10
    assert all(copy[empty].isna().all(axis=None) for copy in run.copies)
    assert any(finding.kind == "empty-rows" and "10 rows" in finding.message for finding in run.findings)


def test_04_a_total_holds_and_what_it_fixes_is_deduced(hard):
    run = hard(4)
    run.assert_whole()
    every, holes = run.stacked(), run.given.isna().sum(axis=1)
    assert (every.total == every.reading + every.writing + every.maths)[every.total.notna()].all()
    assert (every.dropna() % 1 == 0).all(axis=None)
    distinct = every.groupby(level=0).nunique().max(axis=1)
    assert (distinct[holes == 1] == 1).all()
    assert (distinct[holes.isin([2, 3])] > 1).all()


def test_05_a_duplicate_is_imputed_once_and_copied(hard):
    run = hard(5)
    run.assert_whole()
    assert (run.stacked().bmi == run.stacked().bmi_copy).all()
    assert run.drawn("bmi").groupby(level=0).std().mean() > 2  # the residual SD is near 2.7


def test_06_separation_is_survived_in_imputing_and_refused_in_analysing(hard):
    run = hard(6)
    run.assert_whole()
    blank = run.given.pension.isna()
    assert ((run.drawn("pension") == "yes") != (run.drawn("age", blank) >= 65)).mean() < 0.1
    model = f"`{run.names['pension']}` ~ `{run.names['age']}`"
    with pytest.raises(AdvisorError, match=r"(?i)separat|perfectly"):
        advisor.impute(run.path, yes=True, model=model, method="complete-case").estimates  # noqa: B018


def test_07_a_level_seen_once_is_kept_and_seldom_imputed(hard):
    run = hard(7)
    run.assert_whole()
    assert (run.drawn("region") == "islands").mean() < 0.03
    assert run.named_in("rare-levels") == {"region"}


def test_08_more_columns_than_rows_use_few_predictors_and_say_so(hard):
    run = hard(8)
    run.assert_whole()
    assert any(finding.kind == "few-rows" for finding in run.findings)
    assert max(len(model.predictors) for model in run.result.models) <= 10
    # The table has rank 3, so good draws lie near the space of its first three components.
    average = run.stacked().groupby(level=0).mean()
    left, sizes, right = np.linalg.svd(average, full_matrices=False)
    smooth, blank = left[:, :3] * sizes[:3] @ right[:3], run.given.isna().to_numpy()
    assert np.sqrt(np.mean([(copy.to_numpy() - smooth)[blank] ** 2 for copy in run.copies])) < 1.25


def test_09_without_a_complete_row_it_imputes_and_says_what_is_impossible(hard):
    run = hard(9)
    run.assert_whole()
    assert any(finding.kind == "no-complete-row" for finding in run.findings)
    assert run.stacked().corr().to_numpy() == pytest.approx(run.given.corr().to_numpy(), abs=0.12)


def test_10_columns_never_seen_together_are_warned_of_and_not_regressed(hard):
    run = hard(10)
    assert run.named_in("never-together") == {"old_scale", "new_scale"}
    with pytest.raises(AdvisorError, match="no row has both"):
        run.result.fit(f"`{run.names['old_scale']}` ~ `{run.names['new_scale']}`")


def test_11_sixty_levels_are_filled_with_levels_that_exist(hard):
    run = hard(11)
    run.assert_whole()
    assert set(run.drawn("occupation")) <= set(run.given.occupation.dropna())
    assert run.drawn("occupation").nunique() > 45
    assert run.named_in("many-levels") == {"occupation"}


def test_12_identifiers_and_free_text_are_carried_and_never_quoted(hard):
    run = hard(12)
    run.assert_whole(but=["comment"])
    assert all(copy.comment.equals(run.given.comment) for copy in run.copies)
    used = {name for model in run.result.models for name in (model.column, *model.predictors)}
    assert used.isdisjoint({run.names["id"], run.names["comment"]})
    assert run.named_in("carried") == {"id", "comment"}
    assert not any("waited" in finding.message or "P0" in finding.message for finding in run.findings)


def test_13_dates_are_read_as_dates_and_left(hard):
    run = hard(13)
    run.assert_whole(but=["discharged"])
    assert all(copy.discharged.equals(run.given.discharged) for copy in run.copies)
    assert advisor.read(run.path)[run.names["discharged"]].kind == "date"


def test_14_the_share_of_zeros_is_kept(hard):
    run = hard(14)
    run.assert_whole()
    assert run.drawn("cost").min() == 0
    assert (run.drawn("cost") == 0).mean() == pytest.approx((run.given.cost.dropna() == 0).mean(), abs=0.12)


def test_15_a_skewed_column_stays_positive_and_skewed(hard):
    run = hard(15)
    run.assert_whole()
    assert run.drawn("crp").min() > 0
    assert run.drawn("crp").skew() > 1.5


def test_16_units_do_not_matter(hard):
    run = hard(16)
    run.assert_whole()
    rows = run.given.event_rate.isna() & run.given.rating.notna()
    assert np.corrcoef(run.drawn("event_rate", rows), run.drawn("rating", rows))[0, 1] > 0.75


def test_17_infinities_are_named_asked_about_and_kept_from_the_model(hard):
    run = hard(17)
    run.assert_whole(but=["log_ratio"])
    assert np.isfinite(run.stacked().log_ratio.astype(float)).all()
    with pytest.raises(AdvisorError, match=r"rows 6, 51 and 151"):
        advisor.impute(run.path)


def test_18_sentinels_are_proposed_and_recoded(hard):
    run = hard(18)
    run.assert_whole(but=["age", "bmi"])
    assert run.stacked().age.between(20, 80).all()
    assert run.stacked().bmi.between(10, 45).all()
    assert run.stacked().age.mean() == pytest.approx(run.given.age[run.given.age < 999].mean(), abs=1.5)
    with pytest.raises(AdvisorError, match=r"999.*-99"):
        advisor.impute(run.path)
    assert advisor.impute(run.path, decide={"codes": "data"}, m=2).completed(0)[run.names["age"]].max() == 999


def test_19_a_real_99_is_data(hard):
    run = hard(19)
    run.assert_whole()
    assert not run.findings


def test_20_none_and_na_are_answers(hard):
    run = hard(20)
    run.assert_whole()
    assert (run.copies[0].country == "NA").sum() == (run.given.country == "NA").sum() > 30
    assert (run.drawn("medication") == "None").mean() == pytest.approx(0.5, abs=0.15)


def test_21_likert_labels_are_ordered_and_come_back_as_labels(hard, shared):
    run, order = hard(21), _maker(shared)["LIKERT"]
    run.assert_whole()
    assert all(column.kind == "ordinal" and list(column.levels) == order for column in advisor.read(run.path))
    rows = run.given.q1.isna() & run.given.q2.notna()
    assert np.corrcoef(run.drawn("q1", rows).map(order.index), run.drawn("q2", rows).map(order.index))[0, 1] > 0.4


def test_22_only_smokers_get_cigarettes(hard):
    run = hard(22)
    run.assert_whole(but=["cigs_per_day"])
    every = run.stacked()
    assert (every.cigs_per_day.notna() == (every.smoker == 1)).all()
    assert run.result.estimates.to_frame().estimate[run.names["cigs_per_day"]] == pytest.approx(13, abs=1.2)


def test_23_values_under_the_detection_limit_lie_under_it(hard):
    run = hard(23)
    run.assert_whole(but=["lead"])
    under = run.drawn("lead", run.given.lead == "<0.5")
    assert under.between(0, 0.5, inclusive="neither").all()
    assert under.mean() == pytest.approx(0.31, abs=0.04)  # of the log-normal that made the table
    assert (run.stacked().lead > 0).all()
    assert (run.drawn("lead") < 0.5).mean() == pytest.approx(0.23, abs=0.12)


def test_24_absent_visits_are_added_and_filled_from_the_same_person(hard):
    run = hard(24)
    assert run.result.method == "mice"
    own_mean = run.given.groupby("person").score.mean()
    scatter = []
    for copy in run.copies:
        assert len(copy) == len(copy[["person", "visit"]].drop_duplicates()) == 300
        assert copy.notna().all(axis=None)
        assert (copy.arm == copy.person % 2).all()
        assert ((copy[: len(run.given)] == run.given) | run.given.isna()).all(axis=None)
        drawn = run.given.score.reindex(copy.index).isna()
        scatter.append((copy.score - copy.person.map(own_mean))[drawn].std())
    assert np.mean(scatter) < 6  # ignoring the person gives 12
    last = run.stacked().query("visit == 5").score.mean()
    assert last == pytest.approx(run.stacked().query("visit == 1").score.mean() - 4, abs=2)


def test_25_declared_codes_keep_their_reasons_and_labels(hard):
    run = hard(25)
    run.assert_whole(but=["trust", "income"])
    skipped, every = run.given.trust == 7, run.stacked()
    assert run.drawn("trust", skipped).isna().all()
    assert run.drawn("trust", ~skipped).isin([1, 2, 3, 4, 5]).all()
    assert (every.income > 0).all()
    trust, imputed = run.names["trust"], run.result._imputed
    assert imputed.table[trust].reasons["Refused"] == (run.given.trust == 9).sum()
    write_completed(imputed.table, imputed.fills(), run.folder / "out.sav")
    written, meta = pyreadstat.read_sav(run.folder / "out.sav", user_missing=True)
    assert (written[trust][skipped] == 7).all()
    assert meta.variable_value_labels[trust][5] == "Strongly agree"


def test_26_awkward_names_come_back_unchanged(hard):
    hard(26).assert_whole()

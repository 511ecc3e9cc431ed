"""Each finder on a table made to need it, and on a look-alike that must be left alone."""

import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.missingness.amputation import with_holes
from advisor.specs.errors import AdvisorError
from advisor.study.study import Study
from advisor.tables.column import Status

ROWS = 240
AGREEMENT = np.array(["strongly disagree", "disagree", "neutral", "agree", "strongly agree"])


@pytest.fixture
def rng():
    return np.random.default_rng(3)


@pytest.fixture
def frame(rng):
    x = rng.normal(size=ROWS)
    return with_holes(pd.DataFrame({"x": x, "y": x + rng.normal(size=ROWS)}), "y", 0.2, {}, rng)


def prepared(frame, **options):
    table = advisor.read(frame, **options)
    return Study.open(advisor.recommend(table).plan, table).data.table


def doubts(frame, **options):
    return {f.doubt.id: f.doubt for f in advisor.profile(frame, **options).findings if f.doubt}


def with_first(values, *cells):
    return [*cells, *values[len(cells) :]]


CODED = {
    "a scale with 8 and 9": (lambda r: r.integers(1, 6, ROWS), [8, 9, 9, 9]),
    "yes and no with 9": (lambda r: r.integers(0, 2, ROWS), [9]),
    "one 999": (lambda r: r.integers(18, 89, ROWS), [999]),
    "a heap just past the oldest": (lambda r: r.integers(18, 91, ROWS), [99] * 25),
    "both ends": (lambda r: r.normal(26, 3, ROWS).round(1), [-99, -99, 999.9, 999.9]),
    "minus one among incomes": (lambda r: r.lognormal(10, 0.5, ROWS).round(), [-1, -1, -8, -9]),
    "minus one among counts": (lambda r: r.geometric(0.35, ROWS) - 1, [-1] * 6),
    "beyond real 77s and 88s": (lambda r: np.append(r.integers(20, 70, ROWS - 2), [77, 88]), [999] * 20),
}


@pytest.mark.parametrize("case", CODED)
def test_codes_become_missing_and_nothing_else_does(frame, rng, case):
    make, codes = CODED[case]
    frame["v"] = with_first(make(rng), *codes)
    assert not doubts(frame)["codes"].answered
    assert prepared(frame)["v"].missing_rows.tolist() == list(range(len(codes)))


def test_ordinary_columns_raise_no_doubt():
    raised = 0
    for seed in range(40):
        rng, rows = np.random.default_rng(seed), (40, 200)[seed % 2]
        frame = pd.DataFrame(
            {
                "age": rng.integers(60, 100, rows),
                "count": rng.poisson(3, rows),
                "cost": rng.lognormal(3, 1.2, rows).round(),
                "change": rng.normal(2, 2, rows).round(),
                "opinion": rng.integers(-2, 3, rows),
                "percent": (100 * rng.beta(5, 1, rows)).round(),
                "y": rng.normal(size=rows),
            }
        )
        raised += bool(doubts(with_holes(frame, "y", 0.3, {"age": 1.0}, rng)))
    assert raised <= 1


def test_a_scale_is_ordinal_again_without_its_codes(frame, rng):
    frame["number"] = with_first(rng.integers(1, 6, ROWS), 99, 99)
    frame["label"] = with_first(rng.choice(AGREEMENT, ROWS), "Refused", "Don't know", "Not applicable")
    table = prepared(frame)
    assert table["number"].kind == table["label"].kind == "ordinal"
    assert table["label"].status[:4].tolist() == [Status.MISSING] * 2 + [Status.NOT_APPLICABLE, Status.OBSERVED]
    assert table["label"].reasons == {"Refused": 1, "Don't know": 1, "Not applicable": 1}
    assert table.setup.columns == {}


def test_a_file_that_r_wrote_needs_no_question(frame, rng, tmp_path):
    frame["sex"] = with_first(rng.choice(["male", "female"], ROWS), None, None)
    frame.to_csv(tmp_path / "r.csv", index=False, na_rep="NA")
    assert advisor.impute(tmp_path / "r.csv", m=2).completed(0).sex.isin(["male", "female"]).all()


def test_a_heap_among_real_values_is_asked_about_and_kept(frame, rng):
    frame["price"] = with_first(rng.integers(100, 3000, ROWS), *[999] * 30)
    assert doubts(frame)["heaps"].suggested == "data"
    assert len(prepared(frame, decide={"heaps": "missing"})["price"].missing_rows) >= 30


def test_text_among_numbers_is_filled_and_not_quoted(frame):
    frame["v"] = with_first(np.arange(ROWS) % 50 * 1.5, "Refused", "ask Mrs Jones", "not applicable")
    said = " ".join(finding.message for finding in advisor.profile(frame).findings)
    assert "Refused" in said
    assert "Jones" not in said + str(prepared(frame)["v"].reasons)
    completed = advisor.impute(frame, yes=True, m=2).completed(0).v
    assert np.isfinite(completed[:2].astype(float)).all()
    assert completed[2] == "not applicable"


@pytest.mark.parametrize(
    ("word", "low", "high"),
    [
        ("<2.5", 0, 2.5),
        ("< 2,5", 0, 2.5),
        (">1,000", 1000, np.inf),
        ("40+", 40, np.inf),
        ("10-20", 10, 20),
        ("10–20k", 10_000, 20_000),
        ("$5 to $8", 5, 8),
        ("30 or more", 30, np.inf),
        ("<LOD", 0, 3.25),
    ],
)
def test_limits_and_brackets_are_read(frame, word, low, high):
    frame["v"] = with_first(3.25 + np.arange(ROWS) % 30, word)
    assert prepared(frame)["v"].intervals[0].tolist() == [low, high]


def test_a_block_of_zeros_among_percentages_is_missing(frame, rng):
    shares = rng.multinomial(20, [0.6, 0.3, 0.1], ROWS) * 5
    shares[:12] = 0
    frame[["p", "q", "r"]] = shares
    assert all(prepared(frame)[name].missing_rows.tolist() == list(range(12)) for name in "pqr")
    completed = advisor.impute(frame, yes=True, m=2).completed(0)[["p", "q", "r"]]
    assert (completed.sum(axis=1) == 100).all()
    assert (completed >= 0).all(axis=None)


def test_a_lone_zero_is_missing_only_where_it_is_impossible(frame, rng):
    frame["bmi"] = with_first(rng.normal(27, 4, ROWS).round(1), 0, 0, 0)
    frame["hours"] = with_first(rng.normal(40, 5, ROWS).round(), *[40] * 5, 0, 0)
    table = prepared(frame)
    assert (len(table["bmi"].missing_rows), len(table["hours"].missing_rows)) == (3, 0)
    assert doubts(frame)["low-zeros"].suggested == "data"


def test_a_skip_survives_a_stray_answer_and_an_age_limit_is_found(frame, rng):
    frame["works"] = with_first(rng.choice(["yes", "no"], ROWS), "no")
    frame["pay"] = pd.Series(rng.normal(100, 9, ROWS)).where((frame.works == "yes") | (frame.index == 0))
    frame["age"] = rng.integers(5, 70, ROWS)
    frame["drinks"] = pd.Series(rng.normal(20, 9, ROWS)).where((frame.age >= 18) & (rng.random(ROWS) > 0.1))
    table = prepared(frame)
    assert ((table["pay"].status == Status.NOT_APPLICABLE) == frame.pay.isna()).all()
    assert ((table["drinks"].status == Status.NOT_APPLICABLE) == (frame.age < 18)).all()
    declined = advisor.profile(frame, decide={"skip:age": "missing"})
    assert [f.columns for f in declined.findings if f.kind == "no-donor"] == [("drinks", "age")]


def test_a_column_that_marks_dropouts_does_not_make_them_ineligible(frame):
    frame["dropped_out"] = frame.y.isna() * 1
    assert doubts(frame)["skip:dropped_out"].suggested == "missing"


FORMULAS = {
    "a + b + c": lambda f: f.a + f.b + f.c,
    "(a + b + c) / 3": lambda f: ((f.a + f.b + f.c) / 3).round(2),
    "a - b": lambda f: f.a - f.b,
    "- a + 100": lambda f: 100 - f.a,
    "a * b": lambda f: f.a * f.b,
    "100 * a / c": lambda f: (100 * f.a / f.c).round(1),
}


@pytest.mark.parametrize("text", FORMULAS)
def test_formulas_are_found_and_can_be_switched_off(frame, rng, text):
    frame[["a", "b", "c"]] = rng.uniform(10, 60, (ROWS, 3)).round(1)
    frame["d"] = FORMULAS[text](frame)
    whole = frame.copy()
    frame.loc[:9, "d"] = np.nan
    table = prepared(frame)
    assert table["d"].values == pytest.approx(whole.d, abs=0.051)
    (identity,) = table.relations.identities
    assert doubts(frame)[f"formula:{identity.column}"].answered
    assert len(prepared(frame, decide={f"formula:{identity.column}": "no"})["d"].missing_rows) == 10


def test_a_total_with_a_few_slips_is_a_doubt_and_close_columns_are_not_copies(frame, rng):
    frame[["a", "b"]] = rng.integers(0, 40, (ROWS, 2))
    frame["total"] = frame.a + frame.b + 7.0 * (frame.index % 60 == 0)
    frame["near"] = frame.x + rng.normal(0, 0.02, ROWS)
    frame.loc[1:9, ["total", "near"]] = np.nan
    assert {name: doubt.answered for name, doubt in doubts(frame).items()} == {"formula:total": False}


def test_totals_far_from_their_items_are_found_where_no_row_is_complete(rng):
    items = np.digitize(rng.normal(size=(400, 12, 1)) + rng.normal(size=(400, 12, 6)), [-1, 0, 1]) + 1.0
    frame = pd.DataFrame(items.reshape(400, -1)).add_prefix("i").mask(rng.random((400, 72)) < 0.1)
    frame = frame.assign(**{f"t{scale}": items[:, scale].sum(axis=1) for scale in range(12)})
    found = {identity.column: identity.formula.columns for identity in prepared(frame).relations.identities}
    assert found == {f"t{scale}": tuple(f"i{6 * scale + item}" for item in range(6)) for scale in range(12)}


@pytest.mark.parametrize("step", ["W-SAT", "MS", "ME", "B", "QS"])
def test_a_calendar_gets_its_absent_dates(rng, step):
    dates = pd.date_range("2001-01-01", periods=60, freq=step)
    frame = pd.DataFrame({"date": dates, "level": rng.normal(size=60).cumsum()}).drop([7, 20, 21])
    table = prepared(frame)
    assert (table["date"].role, table.structure) == ("time", "time-series")
    assert pd.to_datetime(table["date"].values[57:], unit="D").tolist() == dates[[7, 20, 21]].tolist()
    assert len(prepared(frame.assign(level=frame.level.shift()), decide={"absent-rows": "leave"})) == 57


def test_a_blank_row_or_a_blank_identifier_does_not_hide_a_panel(rng):
    person = np.repeat(np.arange(40.0), 3)
    frame = pd.DataFrame({"p": person, "t": np.tile([1, 2, 3], 40), "y": person * 7 % 11 + rng.normal(size=120)})
    frame.loc[5, "p"] = np.nan
    assert "panel" in doubts(frame.reindex(range(130)))


def test_a_table_sorted_by_age_is_not_clustered(rng):
    age = np.sort(rng.integers(20, 70, 600))
    frame = pd.DataFrame({"age": age, "band": age // 10 * 10, "y": age + rng.normal(0, 5, 600)})
    assert not doubts(with_holes(frame, "y", 0.2, {}, rng))


def test_stated_roles_are_not_questioned_and_a_design_can_be_declined(rng):
    frame = pd.DataFrame({"g": np.repeat(np.arange(30), 8), "x": rng.normal(size=ROWS)})
    frame = with_holes(frame.assign(y=np.repeat(rng.normal(size=30), 8) + rng.normal(size=ROWS)), "y", 0.2, {}, rng)
    assert advisor.recommend(frame).facts.data_type == "clustered"
    assert advisor.recommend(frame, decide={"cluster": "no"}).facts.data_type == "continuous"
    assert not doubts(frame, cluster="g")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"decide": {"code": "missing"}}, "Did you mean 'codes'"),
        ({"decide": {"skip:z": "missing"}}, "no doubt called 'skip:z'"),
        ({"decide": {"codes": "yes"}}, "replies are missing, not-applicable and data"),
        ({"bounds": {"y": "5"}}, "Write them like 0:100"),
        ({"bounds": {"y": "3:1"}}, "Write them like 0:100"),
        ({"bounds": {"y": "50:"}}, "Every value of y"),
        ({"derive": {"y": "2 * x"}}, "Check the formula and its units"),
        ({"derive": {"y": "y"}}, "round in a circle"),
        ({"derive": {"y": "__import__('os')"}}, "cannot use the function"),
        ({"derive": {"y": "kind + 1"}}, "holds labels"),
        ({"applies_if": {"y": "kind == 'c'"}}, "no level of kind called 'c'"),
        ({"applies_if": {"y": "x"}}, "as a condition"),
        ({"applies_if": {"y": "x.__class__ > 1"}}, "no column called"),
        ({"applies_if": {"y": "x > 99"}}, "wrong way round"),
        ({"deduce": {"y": "0"}}, "Write it like"),
        ({"deduce": {"kind": "'c' if x > 0"}}, "no level of kind"),
        ({"scales": {"x": "x, y"}}, "needs a name"),
        ({"scales": {"s": "x"}}, "at least two items"),
        ({"scales": {"s": "x, z"}}, "no column called 'z'"),
    ],
)
def test_a_faulty_statement_names_its_cause(frame, rng, options, message):
    with pytest.raises(AdvisorError, match=message):
        advisor.profile(frame.assign(kind=rng.choice(["a", "b"], ROWS)), **options)


def test_a_decision_whose_doubt_has_gone_is_harmless(frame):
    assert not doubts(frame, decide={"absent-rows": "add", "skip:x": "missing"})


def test_nothing_missing_says_when_it_rests_on_an_open_doubt(rng):
    frame = pd.DataFrame({"works": rng.choice(["yes", "no"], ROWS), "pay": rng.normal(100, 9, ROWS)})
    with pytest.raises(AdvisorError, match=r"Nothing is missing.*decide skip:works"):
        advisor.recommend(frame.assign(pay=frame.pay.where(frame.works == "yes")))


def test_a_column_wholly_under_its_limit_does_not_stop_the_table(frame):
    assert (advisor.impute(frame.assign(lead="<0.5"), m=2).completed(0).lead == "<0.5").all()

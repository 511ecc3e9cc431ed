"""Tables that resemble another kind, where the wrong suggestion would change a result unnoticed."""

import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.specs.errors import AdvisorError
from advisor.tables.column import Status
from tests.missingness.test_findings import doubts, prepared

ROWS = 300


@pytest.fixture
def rng():
    return np.random.default_rng(5)


@pytest.fixture
def frame(rng):
    x = rng.normal(size=ROWS)
    return pd.DataFrame({"x": x, "y": np.where(rng.random(ROWS) < 0.1, np.nan, x + rng.normal(size=ROWS))})


def completed(frame, **options):
    return advisor.impute(frame, yes=True, m=2, seed=1, **options).completed(0)


def holed(frame, rng, share=0.15):
    return frame.mask(rng.random(frame.shape) < share)


def costs(rng):
    return pd.DataFrame(rng.normal([800, 400, 150], [160, 80, 30], (ROWS, 3)).round(), columns=list("abc"))


def items(rng, count):
    answers = (3 + rng.normal(size=(ROWS, 1)) + rng.normal(0, 0.7, (ROWS, count))).round().clip(1, 5)
    return pd.DataFrame(answers).add_prefix("q")


def test_a_sum_that_skips_blanks_is_worked_out_again(rng):
    whole = costs(rng)
    frame = holed(whole, rng).assign(total=lambda f: f.sum(axis=1))
    with pytest.raises(AdvisorError, match="partial-sum:total=recompute"):
        advisor.impute(frame)
    assert set(doubts(frame)) == {"formula:total", "partial-sum:total"}
    result = completed(frame).dropna()
    assert result.a.min() > 200
    assert (result.total == result.a + result.b + result.c).all()
    assert result.total.mean() == pytest.approx(whole.sum(axis=1).mean(), abs=25)
    assert (prepared(frame, decide={"partial-sum:total": "zeros"})["a"].values == frame.a.fillna(0)).all()
    assert (prepared(frame, decide={"partial-sum:total": "leave"})["a"].known == frame.a.notna()).all()


@pytest.mark.parametrize("count", [4, 12, 20])
@pytest.mark.parametrize("score", ["sum", "mean", "prorated"])
def test_a_score_of_the_answered_items_settles_none_of_the_others(rng, score, count):
    given = holed(items(rng, count), rng, 0.1)
    mean = given.mean(axis=1)
    table = prepared(given.assign(s={"sum": given.sum(axis=1), "mean": mean.round(2), "prorated": mean * count}[score]))
    assert (table["s"].known == given.notna().all(axis=1)).all()
    assert (table["q0"].known == given.q0.notna()).all()


@pytest.mark.parametrize(("how", "count"), [("sum", 5), ("mean", 5), ("sum", 40)])
def test_nor_does_a_score_with_a_reversed_item_or_with_few_complete_rows(rng, how, count):
    keyed = holed(items(rng, count), rng, 0.1)
    table = prepared(keyed.assign(s=keyed.agg(how, axis=1), q1=6 - keyed.q1 if count == 5 else keyed.q1))
    assert (table["s"].known == keyed.notna().all(axis=1)).all()
    assert (table["q1"].known == keyed.q1.notna()).all()


def test_a_grand_total_does_not_give_back_a_partial_subtotal(rng):
    frame = costs(rng).assign(a=lambda f: holed(f.a, rng))
    frame["sub"] = frame[["a", "b"]].sum(axis=1)
    frame["total"] = frame["sub"] + frame.c
    table = prepared(frame, derive={"sub": "a + b", "total": "sub + c"})
    assert all((table[name].known == frame.a.notna()).all() for name in ("a", "sub", "total"))


def test_a_true_total_still_settles_a_part_that_is_often_zero(rng):
    whole = costs(rng).assign(a=rng.poisson(0.3, ROWS)).assign(total=lambda f: f.sum(axis=1))
    assert (prepared(whole.assign(a=holed(whole.a, rng)))["a"].values == whole.a).all()


def test_a_part_that_does_not_apply_adds_nothing_to_its_sum(rng):
    frame, retired = costs(rng), rng.random(ROWS) < 0.4
    frame["a"] = holed(frame.a, rng).where(retired)
    table = prepared(frame.assign(total=frame.sum(axis=1), retired=np.where(retired, "yes", "no")))
    assert (table["total"].known == (frame.a.notna() | ~retired)).all()


def numbered(rng):
    group = np.repeat(np.arange(100), rng.integers(1, 6, 100))
    frame = pd.DataFrame({"g": group + 1, "k": pd.Series(group).groupby(group).cumcount() + 1})
    return frame.assign(fixed=rng.normal(size=100)[group], y=holed(pd.Series(rng.normal(size=len(group))), rng))


@pytest.mark.parametrize("names", [{}, {"g": "hhid", "k": "person"}, {"g": "mother_id", "k": "birth_order"}])
def test_a_roster_is_a_cluster_and_gains_nobody(rng, names):
    frame = numbered(rng).rename(columns=names)
    assert set(doubts(frame)) == {"cluster"}
    assert len(prepared(frame)) == len(frame)


@pytest.mark.parametrize(
    "change",
    [
        lambda f: f.rename(columns={"k": "wave"}),
        lambda f: f.assign(k=f.k**2),
        lambda f: f.assign(sex=f.fixed > 0),
        lambda f: f.assign(v=(40 + 9 * f.fixed).round() + 2 * f.k),
    ],
    ids=["name", "schedule", "fixed sex", "rising age"],
)
def test_visits_are_added_where_the_count_is_credibly_time(rng, change):
    assert len(prepared(change(numbered(rng)))) == 500


def test_a_complete_first_visit_is_not_reported_as_an_unused_model(rng):
    frame = numbered(rng).rename(columns={"k": "wave"}).assign(y=lambda f: f.y.fillna(0.1))
    events = advisor.impute(frame, yes=True, m=2).events
    assert not [event.message for event in events if "column model" in event.message]


def test_common_categories_are_kept_while_true_codes_go(frame, rng):
    frame["price"] = rng.choice([19, 29, 49, 99], ROWS)
    frame["group"] = rng.choice([1, 2, 3, 4, 8], ROWS)
    frame["children"] = rng.permutation(np.repeat([0, 1, 2, 3, 4, 9], [90, 75, 90, 29, 12, 4]))
    frame["rating"] = rng.choice([1, 2, 3, 4, 5, 999], ROWS)
    frame["income"] = np.append(rng.lognormal(10.5, 0.7, ROWS - 16).round(), [99999] * 16)
    table = prepared(frame)
    assert all((table[name].values == frame[name]).all() for name in ("price", "children"))
    assert table["group"].known.all()
    assert (table["rating"].known == (frame.rating < 999)).all()
    assert len(table["income"].missing_rows) == 16
    assert (prepared(frame, decide={"categories": "missing"})["price"].known == (frame.price < 99)).all()


def test_a_common_nine_across_a_battery_is_a_code(frame, rng):
    frame[["p", "q", "r"]] = rng.choice([1, 2, 3, 4, 9], (ROWS, 3))
    assert (prepared(frame)["p"].known == (frame.p < 9)).all()


@pytest.mark.parametrize(("name", "word", "censored"), [("v", "ND", True), ("v", "n.d.", False), ("lead", "ND", False)])
def test_nd_is_read_by_the_evidence(frame, rng, name, word, censored):
    true = np.exp(0.6 * frame.x + rng.normal(0, 0.7, ROWS)).round(2)
    marked = true < 0.5 if censored else rng.random(ROWS) < 0.2
    frame[name] = true.astype(object).mask(marked, word)
    fills = completed(frame)[name][marked].astype(float)
    assert fills.max() <= true[~marked].min() if censored else fills.mean() > 0.9


@pytest.mark.parametrize("question", ["smoker", "age"])
def test_zeros_typed_by_those_not_asked_do_not_hide_a_skip(frame, rng, question):
    age = rng.integers(5, 40, ROWS)
    frame[question] = age if question == "age" else np.where(age >= 18, "yes", "no")
    frame["cigs"] = np.where(age >= 18, rng.integers(1, 30, ROWS), np.nan)
    frame.loc[np.flatnonzero(age < 18)[:4], "cigs"] = 0
    assert ((prepared(frame)["cigs"].status == Status.NOT_APPLICABLE) == (age < 18)).all()
    assert np.nanmean(prepared(frame)["cigs"].values) == pytest.approx(frame.cigs[age >= 18].mean())


@pytest.mark.parametrize("count", [3, 5])
def test_an_item_that_runs_against_its_scale_is_reversed(rng, count):
    whole = items(rng, count)
    frame, names = whole.assign(q0=6 - whole.q0, q1=holed(whole.q1, rng)), ",".join(whole)
    seen = frame.q1.notna()
    for text, decide, scored in ((names, {}, whole), (names, {"keying": "no"}, frame), (f"-{names}", {}, whole)):
        values = prepared(frame, scales={"s": text}, decide=decide)["s"].values
        assert values[seen] == pytest.approx(scored.mean(axis=1)[seen])
    assert not doubts(frame, scales={"s": f"-{names}"})


@pytest.mark.parametrize(
    ("name", "design", "role"),
    [
        ("final_weight", 0, "use"),
        ("sample_weight", 0, "use"),
        ("survey_weight", 0, "weight"),
        ("final_wt", 1, "weight"),
    ],
)
def test_something_weighed_is_not_a_sampling_weight(frame, rng, name, design, role):
    frame[name] = rng.normal(70, 10, ROWS).round(1)
    assert prepared(frame.assign(psu=np.arange(ROWS) % 20) if design else frame)[name].role == role


@pytest.mark.parametrize(("name", "filled"), [("consent_blood", True), ("status", True), ("smoking_status", False)])
def test_those_who_declined_are_missing_and_not_ineligible(frame, name, filled):
    frame[name] = np.where(frame.y.isna(), "no", "yes")
    assert len(prepared(frame.assign(x=frame.x.shift()))["y"].missing_rows) == filled * frame.y.isna().sum()

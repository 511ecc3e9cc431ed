"""What every method promises, checked for each one in the registry."""

from functools import cache

import cloudpickle
import numpy as np
import pandas as pd
import pytest

import advisor
from advisor.advice.rulebook import built_in
from advisor.methods.registry import LAYERS, METHODS
from advisor.numerics import parallel
from advisor.specs.errors import Cancelled
from advisor.specs.plan import Interview
from advisor.specs.running import Monitor
from advisor.study import imputing
from advisor.study.request import amended
from advisor.study.study import Study
from tests.methods.cases import case_for

BOOK = built_in()
every_method = pytest.mark.parametrize("method", sorted(METHODS))
filling_methods = pytest.mark.parametrize("method", [m for m in sorted(METHODS) if not case_for(m).fills_nothing])
multiple_methods = pytest.mark.parametrize(
    "method", [m for m in sorted(METHODS) if BOOK.card(m).uncertainty == "rubin"]
)


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    """No promise here depends on the number of resamples, and the usual number would take minutes."""
    monkeypatch.setattr(BOOK, "settings", BOOK.settings.but(bootstrap_replicates=4))


def outputs(result):
    if case_for(result.method).direct:
        return [result.estimates.to_frame()]
    return [result.completed(index) for index in range(result.m)]


def run(method, frame=None, **changes):
    case = case_for(method)
    size = {"m": 3} if BOOK.card(method).uncertainty == "rubin" else {}
    return advisor.impute(
        case.frame() if frame is None else frame, method=method, yes=True, **(size | case.arguments | changes)
    )


@cache
def usual(method):
    """The run on the default table, which several tests read and none changes."""
    return run(method)


def test_the_cards_and_the_registry_agree_on_what_is_built():
    assert {card.id for card in BOOK.methods.values() if card.built} == set(METHODS)
    assert all(BOOK.card(method).written for method in METHODS)


def test_no_method_that_fills_nothing_is_put_inside_the_layers_for_fills():
    assert {method for method in METHODS if case_for(method).fills_nothing} <= LAYERS.keys() <= METHODS.keys()


@every_method
@pytest.mark.parametrize("seed", [1, 2])
def test_observed_cells_order_index_and_the_callers_frame_are_unchanged(method, seed):
    frame = case_for(method).frame(seed)
    before = frame.copy(deep=True)
    completed = outputs(run(method, frame))[0]
    pd.testing.assert_frame_equal(frame, before)
    if case_for(method).direct:
        return
    if case_for(method).fills_nothing:
        before = before.loc[before.index.isin(completed.index), before.columns.isin(completed.columns)]
    pd.testing.assert_frame_equal(completed.iloc[:, : before.shape[1]].where(before.notna()), before)


@filling_methods
def test_cells_that_do_not_apply_stay_as_they_were(method):
    frame = case_for(method).frame()
    name = case_for(method).numeric
    rows = frame.index[frame[name].notna()][:8]
    frame.loc[rows, name] = -7.0
    completed = run(method, frame, not_applicable_codes={name: [-7]}).completed(0)
    assert (completed.loc[rows, name] == -7).all()
    assert (completed[name].drop(rows) != -7).all()


@filling_methods
def test_every_hole_gets_a_legal_value_or_an_event_names_its_column(method):
    frame = case_for(method).frame()
    result = usual(method)
    completed, said = result.completed(0), " ".join(event.message for event in result.events)
    assert completed[frame.columns].notna().sum().sum() > frame.notna().sum().sum()
    for column in advisor.read(frame):
        filled = completed.loc[frame[column.name].isna(), column.name]
        if filled.isna().any():
            assert f"of {column.name} stayed empty" in said
        filled, observed = filled.dropna(), frame[column.name].dropna()
        if column.coded:
            assert filled.isin(observed).all()
            continue
        assert np.isfinite(filled.astype(float)).all()
        if column.categorical:
            assert filled.between(observed.min(), observed.max()).all()
        if column.kind == "count":
            assert (filled >= 0).all()
        if column.kind != "continuous" and (filled % 1 != 0).any():
            assert "fractions" in said


def as_if_in_other_processes(workers, work, batches, monitor):
    """Each batch gets its own copy of the work, so anything that it does not return is lost."""
    return [sent(result) for batch in batches for result in map(sent(work), batch)]


def sent(thing):
    return cloudpickle.loads(cloudpickle.dumps(thing))


@every_method
def test_the_same_seed_gives_the_same_output_on_any_number_of_cores(method, monkeypatch):
    monkeypatch.setattr(parallel, "PROCESSES_FROM_SECONDS", 0)
    monkeypatch.setattr(parallel.Workers, "_elsewhere", as_if_in_other_processes)
    first, second = usual(method), run(method, jobs=2)
    assert first._imputed.imputation.events == second._imputed.imputation.events
    for one, other in zip(outputs(first), outputs(second), strict=True):
        pd.testing.assert_frame_equal(one, other, check_exact=True)


@multiple_methods
def test_imputations_differ_from_each_other_and_between_seeds(method):
    result = usual(method)
    assert not result.completed(0).equals(result.completed(1))
    assert not result.completed(0).equals(run(method, seed=99).completed(0))


@filling_methods
def test_units_level_names_and_column_order_do_not_matter(method):
    case = case_for(method)
    if "units" in case.exempt:
        pytest.skip(case.exempt["units"])
    frame = case.frame(rows=600)
    changed = frame.replace({"north": "zebra", "east": "yonder"}).iloc[:, ::-1].copy()
    changed[case.numeric] = changed[case.numeric] * 1e7

    def mean(table):
        result = run(method, table)
        return np.mean([result.completed(index)[case.numeric].mean() for index in range(result.m)])

    # Three Monte Carlo errors of the difference between two single draws.
    holes, spread = frame[case.numeric].isna().sum(), frame[case.numeric].std()
    assert mean(changed) / 1e7 == pytest.approx(mean(frame), abs=3 * spread * np.sqrt(2 * holes) / len(frame))


def _study(method):
    case = case_for(method)
    table = advisor.read(case.frame())
    interview = amended(Interview(source=table.source), {"method": method} | case.arguments)
    return Study.open(interview, table).accepting_suggestions()


@every_method
def test_it_reports_progress_and_stops_when_asked(method):
    seen = []

    def stop_at_once(progress):
        seen.append(progress)
        monitor.stop()

    monitor = Monitor(stop_at_once)
    with pytest.raises(Cancelled):
        imputing.impute(_study(method), monitor)
    assert len(seen) == 1


@every_method
def test_uncertainty_is_computed_as_the_card_says(method):
    result, kind = usual(method), BOOK.card(method).uncertainty
    if kind == "bootstrap" and "series" in result.to_dict():  # its rows cannot be resampled
        kind = "none"
    estimates = result.estimates.to_frame()
    assert np.isfinite(estimates.estimate).all()
    assert estimates.fmi.notna().all() == (kind == "rubin")
    if kind == "none":
        assert estimates[["std_error", "ci_low", "p_value"]].isna().all(axis=None)
        assert any("No valid standard error" in event.message for event in result.events)
    else:
        assert (estimates.std_error > 0).all()
    name = case_for(method).numeric
    if kind in ("rubin", "bootstrap") and name in estimates.index and not case_for(method).fills_nothing:
        as_if_observed = result.completed(0)[name].sem()
        assert estimates.std_error[name] != pytest.approx(as_if_observed, rel=1e-4)


@every_method
def test_its_saved_plan_replays_from_another_folder(method, tmp_path):
    first = usual(method)
    plan = advisor.load_plan(first.plan.save(tmp_path / "elsewhere" / "plan.yaml"))
    again = advisor.impute(case_for(method).frame(), plan)
    assert again.plan.choices == first.plan.choices

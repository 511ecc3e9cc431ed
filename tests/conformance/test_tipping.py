"""The Beat the Blues trial, from opening its file in the wizard to a saved report with a tipping point."""

import re
from pathlib import Path

import pytest

import advisor
from tests.wizard.driving import journey


def test_btheb_goes_from_the_wizard_to_a_report_with_a_tipping_point(data_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    async def steps(user):
        await user.enter_until_seen("Is there one outcome")
        await user.press("t")
        await user.type("bdi ~ treatment + bdi_pre")
        await user.press("enter")
        await user.enter_until_seen("Why are values missing")
        await user.choose("Because of the missing value itself")
        user.sees("Would those who lack bdi in the BtheB arm be higher or lower")
        await user.enter_until("Results")
        await user.press("enter", "enter")
        user.sees("Saved in btheb-results")

    journey(steps, file=data_file("btheb.csv"), m=5)
    report = Path("btheb-results/report.html").read_text(encoding="utf-8")
    size = float(re.search(r"dropouts in the BtheB arm had bdi at least ([\d.]+) lower", report)[1])
    stated = advisor.impute(advisor.load_plan("btheb-results/plan.yaml"), shifts={"bdi@BtheB": -size}).estimates
    assert stated.to_frame().p_value["treatment: BtheB vs TAU at month 8"] == pytest.approx(0.05, abs=0.005)

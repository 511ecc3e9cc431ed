from pathlib import Path

from tests.wizard.driving import journey


def test_the_schools_example_goes_to_a_mixed_model_and_its_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    async def steps(user):
        await user.choose("example")
        await user.choose("Pupils in schools")
        await user.press("enter", "enter")
        user.sees("Do the rows come in groups")
        await user.press("enter")
        await user.press("enter")
        await user.press("t")
        await user.type("score ~ entry_test + budget")
        await user.press("enter")
        await user.enter_until("Advice")
        user.sees("Recommended: Multiple imputation by chained equations")
        await user.press("enter")
        user.sees("These are your results.", "Linear mixed model of score")
        await user.save()

    journey(steps, m=3, iterations=5)
    report = " ".join(next(Path().glob("*/report.html")).read_text().split())
    for text in ("Intraclass correlation", "once per cluster for budget", "restricted maximum likelihood"):
        assert text in report

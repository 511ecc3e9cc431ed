"""Times every part at six sizes: python -m tests.benchmarks.every_part [WORDS ...] [--shapes ROWSxCOLUMNS ...].

WORDS select jobs by name. Each method gets the table of its contract case, padded to the width with related columns.
The figures are processor seconds on one core, with two imputations and no resampling, since both scale in a known way.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.csv

import advisor
from advisor.advice.rulebook import built_in
from advisor.methods.registry import METHODS
from advisor.missingness.amputation import with_holes
from advisor.numerics.parallel import one_thread
from advisor.specs.plan import Interview
from advisor.specs.running import Monitor
from advisor.study.analyses import analysis_of
from advisor.study.data import Data
from advisor.study.imputing import impute
from advisor.study.opening import open_study
from advisor.tables.formats import WRITABLE
from advisor.tables.writing import write_completed
from tests.methods.cases import case_for
from tests.simulation import mixed_table
from tests.wizard.driving import journey

SHAPES = [f"{rows}x{columns}" for columns in (10, 200) for rows in (200, 20_000, 200_000)]
SEED = 7919
MODEL = "weight ~ height + smoker + driver"
ANALYSES = {
    "linear": {"model": MODEL},
    "logistic": {"model": "smoker ~ weight + driver"},
    "ordinal": {"model": "mood ~ weight + driver"},
    "multinomial": {"model": "region ~ weight + driver"},
    "poisson": {"model": "visits ~ weight + driver"},
    "cox": {"model": "Surv(height, smoker) ~ weight + driver"},
    "anova": {"analysis": "anova", "model": "weight ~ site * region"},
    "r-squared": {"analysis": "r-squared", "model": MODEL},
    "means": {"of": ["weight", "mood"], "by": "region"},
    "t-test": {"analysis": "t-test", "of": ["weight"], "by": "site"},
    "correlation": {"analysis": "correlation", "of": ["weight", "height", "driver"]},
    "crosstab": {"analysis": "crosstab", "of": ["mood"], "by": "region"},
    "table-1": {"analysis": "table-1", "of": ["weight", "mood", "smoker"], "by": "site"},
    "reliability": {"analysis": "reliability", "of": ["weight", "height", "item"]},
}


@lru_cache(maxsize=1)
def padded(make, rows, columns):
    frame, rng = make(SEED, rows).head(rows), np.random.default_rng(SEED)
    shared = rng.normal(size=len(frame))
    extra = {f"v{j}": (shared + rng.normal(size=len(frame))).round(3) for j in range(columns - frame.shape[1])}
    frame = pd.concat([frame, pd.DataFrame(extra, index=frame.index)], axis=1).reset_index(drop=True)
    for name in list(extra)[19::20] if make is mixed_table else ():
        frame = with_holes(frame, name, 0.1, {"driver": 0.5}, rng)
    return frame


@lru_cache(maxsize=1)
def opened(make, shape, design=()):
    return open_study(Interview(), dict(design), padded(make, *shape)).accepting_suggestions()


def study_of(make, shape, arguments):
    design = {name: value for name, value in arguments.items() if name in ("cluster", "id", "time", "weight")}
    study = opened(make, shape, tuple(design.items()))
    if arguments.keys() & {"bounds", "visits"}:
        return open_study(study.interview, arguments, study.data.as_read).accepting_suggestions()
    from advisor.study.request import amended, implied

    return implied(study.revised(amended(study.interview, arguments)), arguments)


def method_job(method, shape, folder):
    case = case_for(method)
    arguments = {name: value for name, value in case.arguments.items() if name != "iterations"} | {"method": method}
    arguments |= {"m": 2} if built_in().card(method).uncertainty in ("rubin", "draws") else {}
    study = study_of(case.make, shape, arguments)
    _ = study.plan
    return partial(impute, study, Monitor())


@lru_cache(maxsize=1)
def result(shape):
    return advisor.impute(padded(mixed_table, *shape), model=MODEL, m=2, iterations=10, yes=True)


@lru_cache(maxsize=1)
def filled(shape):
    return impute(study_of(mixed_table, shape, {"method": "random-hot-deck"}), Monitor())


def analysis_job(asked, shape, folder):
    study = study_of(mixed_table, shape, asked)
    return partial(analysis_of(study).fit, study.data.table, filled(shape).fills())


def write_job(suffix, shape, folder):
    return partial(write_completed, opened(mixed_table, shape).data.table, {}, folder / f"{shape}{suffix}")


def saved(suffix, shape, folder):
    if not (path := folder / f"{shape}{suffix}").exists():
        write_job(suffix, shape, folder)()
    return path


def read_job(suffix, shape, folder):
    from advisor.specs.setup import Setup, Source
    from advisor.tables.reading import read

    return partial(read, Source(path=str(saved(suffix, shape, folder))), Setup())


def findings_job(shape, folder):
    return partial(Data, opened(mixed_table, shape).data.as_read, built_in())


def profile_job(shape, folder):
    return findings_job(shape, folder)().profile.to_dict


def report_job(suffix, shape, folder):
    result(shape).to_dict()
    return partial(result(shape).report, folder / f"report{suffix}", force=True)


def plain_file(shape, folder):
    if not (path := folder / f"plain {shape}.csv").exists():
        pyarrow.csv.write_csv(pyarrow.Table.from_pandas(padded(mixed_table, *shape)), path)
    return path


def python_job(shape, folder):
    path = plain_file(shape, folder)
    return lambda: advisor.impute(path, model=MODEL, m=2, iterations=10, yes=True).save(folder / "out", force=True)


def command_job(shape, folder):
    command = [
        "run",
        plain_file(shape, folder),
        "--model",
        MODEL,
        "--m",
        "2",
        "--iterations",
        "10",
        "--yes",
        "--jobs",
        "1",
        "--force",
    ]
    command = [sys.executable, "-m", "advisor", *command, "--out", folder / "out"]
    return partial(subprocess.run, command, check=True, capture_output=True)


def wizard_job(shape, folder):
    async def steps(user):
        await user.enter_until("Results")

    return partial(journey, steps, file=plain_file(shape, folder), model=MODEL, m=2, iterations=10)


@cache
def jobs():
    by_table = sorted(
        METHODS, key=lambda method: (case_for(method).make is not mixed_table, case_for(method).make.__name__)
    )
    return {
        **{f"write {suffix}": partial(write_job, suffix) for suffix in WRITABLE},
        **{f"read {suffix}": partial(read_job, suffix) for suffix in WRITABLE},
        "findings": findings_job,
        "profile": profile_job,
        **{f"analysis {name}": partial(analysis_job, asked) for name, asked in ANALYSES.items()},
        **{f"report {suffix}": partial(report_job, suffix) for suffix in (".html", ".md", ".docx")},
        "run from Python": python_job,
        "run from the command": command_job,
        "run from the wizard": wizard_job,
        **{f"method {method}": partial(method_job, method) for method in by_table},
    }


def clock():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(job, shape, folder):
    try:
        work = job(shape, folder)
        started = clock()
        work()
        return clock() - started
    except advisor.AdvisorError as error:
        return f"refused: {str(error)[:60]}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--shapes", nargs="*", default=SHAPES)
    parser.add_argument("--skip", nargs="*", default=[], help="leave out the jobs whose names hold one of these")
    asked = parser.parse_args()
    chosen = [name for name in jobs() if any(word in name for word in asked.words or [""])]
    chosen = [name for name in chosen if not any(word in name for word in asked.skip)]
    found = {}
    with tempfile.TemporaryDirectory() as folder, one_thread():
        for name in chosen:  # so that imports are not timed
            seconds(jobs()[name], (200, 10), Path(folder)) if "command" not in name else None
        for shape in (tuple(map(int, text.split("x"))) for text in asked.shapes):
            for name in chosen:
                spent = found[name, shape] = seconds(jobs()[name], shape, Path(folder))
                tenth = found.get((name, (shape[0] // 10, shape[1])))
                both = isinstance(spent, float) and isinstance(tenth, float)
                shown = f"{spent:.3g}" if isinstance(spent, float) else spent
                print(
                    f"{name:34}{shape[0]:>8,} x {shape[1]:<5}{shown}",
                    f"({spent / tenth:.0f}x)" if both else "",
                    flush=True,
                )


if __name__ == "__main__":
    main()

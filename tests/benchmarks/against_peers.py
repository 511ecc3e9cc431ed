"""Times us beside each peer on the same tables: python -m tests.benchmarks.against_peers [WORDS ...].

WORDS select jobs by name. It needs the folder `shared` beside the checkout, for the tables and the peers' timers, and
Linux. Each R package is taken from the first Rscript on the PATH that has it. Reading and imports are not timed.
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from tests.conformance.conftest import SHARED

BENCH = SHARED / "bench"
R_PACKAGES = {"mice": "mice", "amelia": "Amelia", "em": "norm", "little": "naniar", "knn": "VIM"}
# The peers' column models: matching for numbers, and every other column as a predictor.
CHAINED = {"method": "mice", "iterations": 10, "options": {"numbers": "matching", "predictors": "all"}}


@dataclass(frozen=True)
class Job:
    name: str
    table: str
    goals: dict  # the peer's job, and the ratio to reach
    m: int = 1
    arguments: dict = field(default_factory=dict)


JOBS = [
    Job("chained", "continuous", {"mice": 50, "sklearn_iterative": 15}, 5, CHAINED),
    Job("chained", "wide", {"mice": 100}, 1, CHAINED),
    Job("chained", "mixed", {"mice": 50}, 1, CHAINED),
    Job("bootstrap-em", "continuous", {"amelia": 5}, 20, {"method": "bootstrap-em"}),
    Job("bootstrap-em", "establishments", {"amelia": 10}, 3, {"method": "bootstrap-em"}),
    Job("em", "continuous", {"em": 2}),
    Job("little", "continuous", {"little": 10}),
    Job("neighbour", "continuous", {"sklearn_knn": 5}, 1, {"method": "nearest-neighbour"}),
    Job("neighbour", "mixed", {"knn": 50}, 1, {"method": "nearest-neighbour"}),
]


def time_ours(job, path):
    """Run in a process of its own, so that its peak memory is this job's alone."""
    from dataclasses import replace

    import numpy as np

    from advisor.methods.registry import run_method
    from advisor.missingness.little import little_test
    from advisor.numerics.em import fit_normal
    from advisor.numerics.parallel import Workers
    from advisor.study.imputing import task_of
    from advisor.study.opening import open_file

    study = open_file(Path(path), job.arguments).accepting_suggestions()
    columns = study.data.table.modelled
    if job.name == "neighbour":
        import sklearn.neighbors  # noqa: F401
    task = (
        replace(task_of(study), copies=range(job.m), workers=Workers(len(os.sched_getaffinity(0))))
        if job.arguments
        else None
    )
    started = time.perf_counter()
    if job.name == "em":
        fit_normal(np.array([column.values for column in columns]).T, tolerance=1e-6)
    elif job.name == "little":
        little_test(columns)
    else:
        run_method(study.method, task)
    print(time.perf_counter() - started)


def measure(command, cores):
    """The seconds that a command prints, and its peak memory in GB."""
    threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, env=os.environ | threads, preexec_fn=lambda: os.sched_setaffinity(0, cores)
    )
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return float(output.split()[-1]), usage.ru_maxrss * 1024 / 1e9


def peer_command(peer):
    if peer not in R_PACKAGES:
        return [sys.executable, BENCH / "peers.py", peer]
    for rscript in (Path(folder) / "Rscript" for folder in os.get_exec_path()):
        check = [rscript, "-e", f"loadNamespace('{R_PACKAGES[peer]}')"]
        if rscript.exists() and subprocess.run(check, capture_output=True).returncode == 0:
            return [rscript, BENCH / "peers.R", peer]
    sys.exit(f"No Rscript on the PATH has the package {R_PACKAGES[peer]}")


def main(words):
    every_core = os.sched_getaffinity(0)
    one_core = {max(every_core)}
    print("| Job | Table | Peer | Peer, s | GB | Ours, s | GB | On all cores, s | Ratio | Goal |\n" + "|---" * 10 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for number, job in enumerate(JOBS):
            if words and not set(words) & {job.name, job.table}:
                continue
            path = Path(folder) / f"{job.table}.csv"
            if not path.exists():
                subprocess.run([sys.executable, BENCH / "tables.py", job.table, path], check=True)
            ours = [sys.executable, "-m", __spec__.name, "--ours", str(number), path]
            (seconds, memory), (parallel, _) = measure(ours, one_core), measure(ours, every_core)
            for peer, goal in job.goals.items():
                theirs, their_memory = measure([*peer_command(peer), path, str(job.m)], one_core)
                print(
                    f"| {job.name}, m = {job.m} | {job.table} | {R_PACKAGES.get(peer, peer)} | {theirs:.3g} "
                    f"| {their_memory:.1f} | {seconds:.2g} | {memory:.2f} | {parallel:.2g} | {theirs / seconds:.3g}x "
                    f"| {goal}x |",
                    flush=True,
                )


if __name__ == "__main__":
    time_ours(JOBS[int(sys.argv[2])], sys.argv[3]) if sys.argv[1:2] == ["--ours"] else main(sys.argv[1:])

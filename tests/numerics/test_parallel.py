"""Work gives the same results wherever it runs, and stops cleanly."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pandas as pd
import psutil
import pytest
from distributed import Client, LocalCluster

import advisor
from advisor.numerics import parallel
from advisor.numerics.parallel import Workers
from advisor.specs.errors import AdvisorError, Cancelled
from advisor.specs.running import Monitor

RUN = {"model": "pressure ~ age + bmi", "m": 12}


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(parallel, "PROCESSES_FROM_SECONDS", 0)


def test_a_small_job_starts_no_worker():
    assert set(Workers(2).map(lambda index: os.getpid(), range(50), Monitor())) == {os.getpid()}


def test_a_large_table_is_shared_between_threads():
    def place(index):
        return os.getpid(), threading.get_ident()

    places = Workers(2).map(place, range(8), Monitor(), cells=parallel.THREADS_FROM_CELLS)
    assert {process for process, _ in places} == {os.getpid()}
    assert threading.get_ident() not in {thread for _, thread in places}


def test_processes_give_the_same_results_report_progress_and_stop_at_once(eager):
    seen = []
    shared = advisor.impute(advisor.example("clinic"), jobs=2, progress=seen.append, **RUN)
    alone = advisor.impute(advisor.example("clinic"), **RUN)
    pd.testing.assert_frame_equal(shared.estimates.to_frame(), alone.estimates.to_frame(), check_exact=True)
    assert any(p.stage.startswith("Making") and p.done == p.total for p in seen)
    assert len(set(Workers(2).map(lambda index: os.getpid(), range(8), Monitor()))) > 1

    monitor = Monitor()
    threading.Timer(0.5, monitor.stop).start()
    with pytest.raises(Cancelled):
        Workers(2).map(lambda index: time.sleep(3600 * bool(index)), range(4), monitor)


def test_a_cluster_gives_the_same_results_though_a_worker_is_lost():
    alone = advisor.impute(advisor.example("clinic"), **RUN).estimates.to_frame()
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**settings) as cluster, Client(cluster) as client:
        alive = list(client.run(os.getpid).values())

        def lose_a_worker(progress):
            if progress.stage.startswith("Making") and progress.done > progress.total / 6 and len(alive) > 1:
                os.kill(alive.pop(), signal.SIGKILL)

        there = advisor.impute(
            advisor.example("clinic"), scheduler=cluster.scheduler_address, progress=lose_a_worker, **RUN
        )
        assert len(alive) == 1
        pd.testing.assert_frame_equal(there.estimates.to_frame(), alone, check_exact=True)
        client.wait_for_workers(2)
        places = Workers(scheduler=cluster.scheduler_address).map(lambda index: os.getpid(), range(6), Monitor())
        assert os.getpid() not in places[1:]


def test_an_address_that_is_no_scheduler_is_named():
    with pytest.raises(AdvisorError, match="No Dask scheduler answers at nonsense://"):
        advisor.impute(advisor.example("clinic"), scheduler="nonsense://", **RUN)


def test_ending_a_run_leaves_no_file_and_no_process(clinic_file):
    command = [sys.executable, "-m", "advisor", "run", "clinic.csv", "--out", "out", "--m", "1000"]
    run = psutil.Popen([*command, "--iterations", "1000", "--jobs", "2"], stderr=subprocess.PIPE)
    while sum("LokyProcess" in " ".join(child.cmdline()) for child in run.children()) < 2:
        assert run.poll() is None
        time.sleep(0.1)
    children = run.children()
    run.terminate()
    assert b"Traceback" not in run.communicate(timeout=30)[1]
    assert all(left.status() == psutil.STATUS_ZOMBIE for left in psutil.wait_procs(children, timeout=3)[1])
    assert [path.name for path in clinic_file.parent.iterdir()] == ["clinic.csv"]


def test_workers_start_inside_the_wizard(clinic_file):
    """In a fresh process, because a tracker that an earlier test started would hide the fault."""
    script = """
import pathlib, psutil
from advisor.numerics import parallel
from tests.wizard.driving import journey
parallel.PROCESSES_FROM_SECONDS = 0
async def steps(user):
    user.app.jobs = 2
    await user.enter_until("Results")
    user.sees("These are your results")
journey(steps, file=pathlib.Path("clinic.csv"), m=4)
assert any("LokyProcess" in " ".join(child.cmdline()) for child in psutil.Process().children())
"""
    root = str(Path(__file__).parents[2])
    done = subprocess.run([sys.executable, "-c", script], env=os.environ | {"PYTHONPATH": root}, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()[-2000:]

"""Bias and coverage on clustered tables: python -m tests.simulations.cluster_coverage [RUNS] [SCENARIO ...]"""

import sys
from time import process_time

import numpy as np

import advisor
from advisor.study.results import estimate
from tests.clustered import SCENARIOS
from tests.simulation import score

COPIES = 5


def pooled(scenario, method, seed):
    size = {} if method == "complete-case" else {"m": COPIES}
    imputed = advisor.impute(
        scenario.make(seed), method=method, seed=seed, yes=True, **scenario.options, **size
    )._imputed
    return estimate(imputed, imputed.task.analysis)[0]


def main(runs=200, *names):
    print("| Holes | Method | Term (truth) | Mean estimate | Coverage | Variance (truth) | Seconds a run |")
    for name in names or SCENARIOS:
        scenario = SCENARIOS[name]
        for method in scenario.methods:
            started, fits = process_time(), [pooled(scenario, method, seed) for seed in range(int(runs))]
            frames, (component, variance) = [fit.to_frame() for fit in fits], scenario.component
            estimates = [frame.estimate[scenario.term] for frame in frames]
            print(
                f"| {name} | {method} | {scenario.term} ({scenario.truth}) "
                f"| {np.mean(estimates):.3f} ± {np.std(estimates) / len(fits) ** 0.5:.3f} "
                f"| {score(frames, scenario.term, scenario.truth).coverage:.1%} "
                f"| {np.mean([fit.components.get(component, np.nan) for fit in fits]):.2f} ({variance}) "
                f"| {(process_time() - started) / len(fits):.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])

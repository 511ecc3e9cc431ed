"""Bias and coverage on series: python -m tests.simulations.series_coverage [RUNS] [METHOD] [SCENARIO ...]"""

import sys
from time import process_time

import numpy as np

import advisor
from tests.series import SCENARIOS
from tests.simulation import score


def main(runs=200, method="kalman", *names):
    print("| Series | Gap intervals | Term (truth) | Mean estimate | Coverage | Seconds a run |")
    for name in names or SCENARIOS:
        scenario, started, held, frames = SCENARIOS[name], process_time(), [], []
        for seed in range(int(runs)):
            whole, holed = scenario.draw(seed)
            result = advisor.impute(holed, time="date", method=method, model=scenario.model, m=10, seed=seed, yes=True)
            filled = result.filled()
            held.append(whole.y.between(filled.y_low, filled.y_high)[holed.y.isna()].mean())
            frames.append(result.estimates.to_frame())
        estimates, known = [frame.estimate[scenario.term] for frame in frames], np.isfinite(scenario.truth)
        cells = [
            f"{scenario.term} ({scenario.truth})",
            f"{np.mean(estimates):.3f} ± {np.std(estimates) / len(frames) ** 0.5:.3f}",
            f"{score(frames, scenario.term, scenario.truth).coverage:.1%}",
        ]
        seconds = (process_time() - started) / len(frames)
        print(f"| {name} | {np.mean(held):.1%} | {' | '.join(cells if known else '–––')} | {seconds:.2f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

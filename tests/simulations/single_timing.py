"""Processor seconds for each single-imputation method: python -m tests.simulations.single_timing ROWS [RESAMPLES].

The time for the standard errors is scaled from RESAMPLES to the number that a real run uses.
"""

import sys
from time import process_time

import advisor
from advisor.advice.rulebook import built_in
from tests.methods.worked import resamples
from tests.simulation import mixed_table

METHODS = """mean available-case missing-indicator regression em class-mean random-hot-deck sequential-hot-deck
hierarchical-hot-deck nearest-neighbour stochastic-regression logistic ordinal-logistic discriminant two-step
neural-network"""


def seconds(table, method, count):
    with resamples(count):
        started = process_time()
        result = advisor.impute(table, method=method, yes=True)
        imputed = process_time()
        result.estimates.to_frame()
    resampled = built_in().card(method).uncertainty == "bootstrap"
    return imputed - started, (process_time() - imputed) * resampled * built_in().settings.bootstrap_replicates / count


if __name__ == "__main__":
    rows, count = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else built_in().settings.bootstrap_replicates
    table, small = advisor.read(mixed_table(0, rows)), advisor.read(mixed_table(0, 300))
    print("method, seconds to fill, seconds for the standard errors")
    for method in METHODS.split():
        try:
            seconds(small, method, 2)  # pays for the imports
            print("{:24}{:7.2f}{:7.1f}".format(method, *seconds(table, method, count)), flush=True)
        except advisor.AdvisorError as error:
            print(f"{method:24}{error}")

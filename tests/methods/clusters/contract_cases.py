import numpy as np

from tests.methods.cases import Case
from tests.simulation import mixed_table


def clustered_table(seed, rows):
    frame = mixed_table(seed, rows)[["driver", "site", "weight", "height", "visits"]]
    school = np.arange(rows) % 15
    return frame.assign(school=school, weight=frame.weight + np.random.default_rng(seed).normal(0, 5, 15)[school])


CASES = {"multilevel-da": Case(clustered_table, {"cluster": "school", "iterations": 5})}

"""Samples from the simulated population."""

from functools import cache

import numpy as np
import pandas as pd

from advisor.study.examples import survey as example


@cache
def people():
    return example.population(np.random.default_rng(7))


def surveyed(seed=0, units=False, items=(), level=-1.5, **sizes):
    rng = np.random.default_rng(seed)
    frame = example.sample(people(), rng, **sizes)
    frame = example.without_nonrespondents(frame, rng) if units else frame
    return example.without_answers(frame, rng, list(items), level)


def population_file(folder, *margins, scale=1.0):
    parts = [(people().groupby(names).size() * scale).rename("people").reset_index() for names in margins]
    pd.concat(parts).to_csv(path := folder / "population.csv", index=False)
    return path

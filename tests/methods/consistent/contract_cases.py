import numpy as np

from tests.methods.cases import Case
from tests.simulation import mixed_table


def with_a_total(seed, rows):
    """Every hole in weight follows from a total and its other part."""
    frame = mixed_table(seed, rows)
    weight = frame.weight.fillna(70 + 8 * frame.driver)
    return frame.assign(load=np.abs(10 * frame.driver), total=weight + np.abs(10 * frame.driver))


CASES = {"deductive": Case(make=with_a_total, exempt={"units": "Rescaling one part makes it a different identity."})}

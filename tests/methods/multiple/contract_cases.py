from tests.methods.cases import Case
from tests.simulation import mixed_table


def monotone_table(seed, rows):
    """Each column also lacks what any before it lacks, as when people drop out."""
    frame = mixed_table(seed, rows)[["driver", "site", "weight", "visits", "mood", "region"]]
    return frame.mask(frame.isna().cummax(axis=1))


SHORT = Case(arguments={"iterations": 5})
CASES = {
    "monotone-regression": Case(monotone_table),
    "bayesian-bootstrap": SHORT,
    "categorical-da": SHORT,
    "linear-by-linear": SHORT,
}

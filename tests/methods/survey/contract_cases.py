from tests.methods.cases import Case

CASES = {"weighting": Case(fills_nothing=True)}

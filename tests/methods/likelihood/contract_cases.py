from tests.methods.cases import Case

CASES = {"fiml": Case(arguments={"model": "weight ~ height + driver + site"}, fills_nothing=True, direct=True)}

from tests.methods.cases import Case

CASES = {
    "selection-model": Case(
        arguments={"model": "weight ~ site", "options": {"instrument": "driver"}}, fills_nothing=True, direct=True
    ),
    "extreme-bounds": Case(arguments={"bounds": {"weight": "0:200"}}, fills_nothing=True, direct=True),
}

from tests.methods.cases import Case

CASES = {"neural-network": Case(arguments={"options": {"rows_per_node": 3, "steps": 10}})}

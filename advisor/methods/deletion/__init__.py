"""Methods that fill nothing."""

from advisor.methods.deletion import available_case, complete_case, delete_variable
from advisor.methods.task import Method

METHODS: dict[str, Method] = {
    "complete-case": complete_case.run,
    "available-case": available_case.run,
    "delete-variable": delete_variable.run,
}

"""Chained equations as one step of another method."""

from dataclasses import replace

from advisor.advice.options import resolve_options
from advisor.advice.rulebook import built_in
from advisor.methods.multiple import mice
from advisor.methods.task import Multiple, Task


def plain_mice(task: Task, **options: object) -> Multiple:
    """With the options that the task's own method shares with mice, then these, and otherwise the defaults."""
    defaults = resolve_options(built_in().card("mice"), {})
    shared = {name: value for name, value in task.options.items() if name in defaults}
    return mice.run(replace(task, options=defaults | shared | options))

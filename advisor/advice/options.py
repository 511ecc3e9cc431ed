"""A method's options, checked against its card."""

from collections.abc import Mapping
from math import isfinite
from typing import Any

from advisor.advice.schema import Card, Option
from advisor.specs.errors import AdvisorError, listing, unknown
from advisor.specs.plan import OptionValue


def resolve_options(card: Card, given: Mapping[str, OptionValue]) -> dict[str, Any]:
    """Every option of the method, typed, with defaults for those not given."""
    for name in given.keys() - card.options.keys():
        if not card.options:
            raise AdvisorError(f"The method {card.id} takes no options, but '{name}' was given.")
        raise unknown(f"option of {card.id}", name, card.options)
    return {name: _typed(name, option, given.get(name, option.default)) for name, option in card.options.items()}


def _typed(name: str, option: Option, value: OptionValue | None) -> Any:
    if value is None:
        return None
    if option.type == "columns":
        names = value if isinstance(value, tuple) else (part.strip() for part in str(value).split(","))
        return tuple(dict.fromkeys(filter(None, names)))
    text = {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)
    if option.type == "text":
        return text
    if option.type == "choice":
        if text not in option.choices:
            raise AdvisorError(f"The option {name} cannot be '{text}'. The choices are {listing(option.choices, 12)}.")
        return text
    try:
        number = int(text) if option.type == "integer" else float(text)
    except ValueError:
        number = float("nan")
    if not isfinite(number) or number not in option.limits:
        limits = option.limits.model_dump(by_alias=True, exclude_none=True)
        wanted = " ".join(
            ["a whole number" if option.type == "integer" else "a number"] + [f"{k} {v:g}" for k, v in limits.items()]
        )
        raise AdvisorError(f"The option {name} takes {wanted}, not '{text}'.")
    return number

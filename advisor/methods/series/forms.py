"""The candidate models that a method's options name, and their names in words."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from advisor.numerics.processes import Arima, Form, Structural
from advisor.specs.errors import AdvisorError, unknown

LONGEST_CHANGING_SEASON = 12  # steps; the work grows with its square
_STRUCTURAL = {
    "level": (Structural(level=True), "a wandering level"),
    "swings": (Structural(swings=True), "swings about a fixed mean"),
    "level+swings": (Structural(level=True, swings=True), "swings about a wandering level"),
    "trend": (Structural(level=True, slope=True), "a wandering level and slope"),
    "trend+swings": (Structural(swings=True, slope=True), "swings about a smooth trend"),
}
_CHANGING = "+season"


def candidates(method: str, options: Mapping[str, Any], season: float | None) -> list[Form]:
    """A candidate with a changing season stands for the plain one if the series has no short, whole season."""
    short = int(season) if season and season % 1 == 0 and season <= LONGEST_CHANGING_SEASON else 0
    forms: list[Form] = []
    for entry in options["order" if method == "arima" else "model"].replace(";", " ").split():
        name = entry.removesuffix(",").removesuffix(_CHANGING)
        forms.append(replace(_order(name) if method == "arima" else _named(name), season=short * (_CHANGING in entry)))
    if not forms:
        raise AdvisorError(f"The method {method} was given no model to try.")
    return list(dict.fromkeys(forms))


def _named(name: str) -> Form:
    if name not in _STRUCTURAL:
        raise unknown("model of a series", name, _STRUCTURAL)
    return _STRUCTURAL[name][0]


def _order(text: str) -> Form:
    if (found := re.fullmatch(r"\(?([0-5]),([0-2]),([0-5])\)?", text)) is None:
        raise AdvisorError(
            f"'{text}' is not an ARIMA order. Write p,d,q with no spaces, p and q up to 5 and d up to 2."
        )
    return Arima(*map(int, found.groups()))


def form_words(form: Form) -> str:
    if isinstance(form, Arima):
        return f"ARIMA({form.p},{form.d},{form.q})" + f"(0,1,1)[{form.season}]" * bool(form.season)
    words = next(words for plain, words in _STRUCTURAL.values() if plain == replace(form, season=0))
    return words + ", changing season" * bool(form.season)

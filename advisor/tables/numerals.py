"""Numbers as people spell them: decimal commas, thousands separators, currency and per cent signs."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from advisor.tables.column import Floats, Mask
from advisor.tables.raw import Decimal

_GAP = "[ \u00a0\u202f\u2009'’]"
_EXPONENT = r"([eE][-+]?\d+)?"
_PLAIN = rf"[-+]?(\d+\.?\d*|\.\d+){_EXPONENT}"
_WITH_POINT = rf"{_PLAIN}|[-+]?[1-9]\d{{0,2}}((,\d\d)*(,\d{{3}})+|({_GAP}\d{{3}})+)(\.\d*)?"
_WITH_COMMA = rf"[-+]?(\d+|\d*,\d+){_EXPONENT}|[-+]?[1-9]\d{{0,2}}((\.\d{{3}})+|({_GAP}\d{{3}})+)(,\d+)?"
# The typographic minus, and the full-width forms that East Asian keyboards type.
_TO_ASCII = {0x2212: "-"} | {code: chr(code - 0xFEE0) for code in range(0xFF0D, 0xFF1A)}
_SIGNS = "%$€£¥"


@dataclass(frozen=True)
class Numerals:
    numbers: Floats  # NaN where the text is not a number
    remark: str = ""  # how they were read, if not plainly
    doubt: str = ""  # a text that could be either of two numbers


def number_text(number: float) -> str:
    """The shortest text that reads back as the same number."""
    return str(int(number)) if number.is_integer() and abs(number) < 1e16 else repr(float(number))


def matches(texts: pa.Array, pattern: str) -> Mask:
    found = pc.match_substring_regex(texts, f"^(?:{pattern})$")
    return np.asarray(found.fill_null(False).to_numpy(zero_copy_only=False))


def read_numbers(texts: pa.Array, decimal: Decimal) -> Numerals:
    """Read one column's distinct texts. The column's own evidence for its decimal mark outranks the file's."""
    if decimal in ("point", "likely point"):
        try:
            numbers = pc.cast(texts, pa.float64()).to_numpy()
            return Numerals(np.where(np.isfinite(numbers), numbers, np.nan))
        except pa.ArrowInvalid:
            pass
    if matches(texts, ".*[\u2212\uff0d-\uff19].*").any():
        texts = pa.array([text and text.translate(_TO_ASCII) for text in texts.to_pylist()], texts.type)
    texts, negative = _with_leading_minus(texts)
    texts, sign = _without_sign(texts)
    point, comma = matches(texts, _WITH_POINT), matches(texts, _WITH_COMMA)
    if decimal != "comma" and _lists_choices(texts):
        return Numerals(np.full(len(texts), np.nan))
    lead = int(np.count_nonzero(comma & ~point) - np.count_nonzero(point & ~comma))
    use_comma = lead > 0 or (lead == 0 and decimal == "comma")
    either = texts.filter(point & comma & matches(texts, ".*[.,].*"))
    example = either[0].as_py() if len(either) else ""

    bare = pc.replace_substring_regex(texts, _GAP + (r"|\." if use_comma else "|,"), "")
    bare = pc.if_else(comma if use_comma else point, pc.replace_substring(bare, ",", "."), None)
    numbers = pc.cast(bare, pa.float64()).to_numpy(zero_copy_only=False)
    remarks = [f"the {sign} sign was dropped"] if sign else []
    remarks += [f"{negative} was read as negative"] * bool(negative)
    if lead == 0 and ("." if use_comma else ",") in example:
        remarks.append(f"{example} was read as {example.replace('.', '').replace(',', '')}")
    elif use_comma and lead > 0 and decimal != "comma":
        remarks.append("the comma was read as a decimal mark")
    doubt = example if lead == 0 and decimal == "unknown" else ""
    return Numerals(np.where(np.isfinite(numbers), numbers, np.nan), " and ".join(remarks), doubt)


def decimal_mark(samples: Iterable[pa.Array], otherwise: Decimal) -> Decimal:
    """The mark that a file's columns show beyond doubt."""
    marks: set[Decimal] = set()
    for sample in samples:
        texts, _ = _without_sign(pc.utf8_trim_whitespace(sample.drop_null()))
        point, comma = matches(texts, _WITH_POINT), matches(texts, _WITH_COMMA)
        lead = np.count_nonzero(comma & ~point) - np.count_nonzero(point & ~comma)
        if lead and (point | comma).mean() > 0.5 and not (otherwise != "unknown" and _lists_choices(texts)):
            marks.add("comma" if lead > 0 else "point")
    return "unknown" if len(marks) > 1 else next(iter(marks), otherwise)


def _with_leading_minus(texts: pa.Array) -> tuple[pa.Array, str]:
    """Accounts write (4.5) or 4.5- for -4.5, but never beside -4.5 itself, or beside grades such as 4+."""
    amount = rf"[{_SIGNS}]?\d[\d.,]*[{_SIGNS}]?"
    form = rf"\(({amount})\)|({amount})-"
    negative = texts.filter(matches(texts, form))
    if not len(negative) or not matches(texts, amount).any() or matches(texts, rf"-{amount}|{amount}\+").any():
        return texts, ""
    return pc.replace_substring_regex(texts, f"^(?:{form})$", r"-\1\2"), negative[0].as_py()


def _without_sign(texts: pa.Array) -> tuple[pa.Array, str]:
    """Drop a unit only if most numbers carry it: a lone "5%" among fractions is a word to ask about."""
    signed = texts.filter(matches(texts, rf"-?[{_SIGNS}]\s?[-+]?[\d.,].*|[-+]?[\d.,].*[{_SIGNS}]"))
    if len(signed):
        sign = next(sign for sign in _SIGNS if sign in signed[0].as_py())
        bare = matches(texts, f"{_WITH_POINT}|{_WITH_COMMA}")
        if len(signed) > np.count_nonzero(bare):
            return pc.replace_substring_regex(texts, f"[ \u00a0\u202f]?[{sign}][ \u00a0]?", ""), sign
    return texts, ""


def _lists_choices(texts: pa.Array) -> bool:
    """Survey tools write "tick all that apply" as 1,3 or 2,4,5: always ascending, unlike decimals."""
    listed = pc.unique(texts.filter(matches(texts, r"\d+(,\d+)+")))
    if len(listed) < 2 or not matches(listed, r"[1-9]\d?(,[1-9]\d?)+").all():
        return False
    choices = ([int(part) for part in text.split(",")] for text in listed.to_pylist())
    return all(parts == sorted(set(parts)) and parts[-1] <= 20 for parts in choices)

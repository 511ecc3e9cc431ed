"""The order of labels, where it is evident from the labels themselves."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

_STRONG = ("completely", "totally", "definitely", "extremely", "strongly", "very")
_MILD = ("mostly", "quite", "moderately", "fairly", "rather", "somewhat", "tend to", "mildly", "a little", "slightly")


def _two_sided(low: str, high: str) -> str:
    def graded(adverbs: Sequence[str], word: str) -> list[str]:
        return [f"{adverb} {word}|{word} {adverb}" for adverb in adverbs]

    middle = f"neutral|undecided|neither|neither {low} n?or {high}|neither {high} n?or {low}"
    below = [*graded(_STRONG, low), low, *graded(_MILD, low)]
    above = [*graded(_MILD[::-1], high), high, *graded(_STRONG[::-1], high)]
    return " < ".join([*below, middle, *above])


# Each scale runs from low to high; "|" separates spellings of one step.
_SCALES = [
    [re.compile(step) for step in scale.split(" < ")]
    for scale in (
        _two_sided("disagree", "agree"),
        _two_sided("(dis|un)satisfied", "satisfied"),
        _two_sided("unlikely", "likely"),
        _two_sided("unimportant", "important"),
        _two_sided("unhappy", "happy"),
        _two_sided("false", "true"),
        _two_sided("(bad|poor)", "good"),
        _two_sided("difficult", "easy"),
        _two_sided("negative", "positive"),
        _two_sided("oppose", "support"),
        "never < almost never|hardly ever|very rarely < rarely|seldom < occasionally < sometimes < fairly often"
        " < often|frequently < usually|most of the time < very often|very frequently < almost always < always",
        "never < less than monthly < monthly < weekly < daily|daily or almost daily|every day",
        "none of the time < a little of the time < some of the time < most of the time < all of the time",
        "not at all < several days < more than half the days < nearly every day",
        "not at all < slightly|a little|a little bit < somewhat < moderately < quite a bit|quite a lot < a lot|very"
        " < very much < extremely|a great deal",
        "none < very low|lowest < low|lower < medium|mid|middle|moderate|intermediate|normal|average < high|higher"
        " < very high|highest",
        "none|absent|normal < minimal < mild|slight|light < moderate < moderately severe < severe|heavy < very severe",
        "very poor|very bad < poor|bad < fair|average < good < very good < excellent",
        "much worse < worse < same|the same|about the same|no change|unchanged < better < much better",
        "very small < small < medium < large < very large",
        "underweight < normal|normal weight|healthy weight < overweight < obese",
        "none < primary|primary school < secondary|secondary school|high school < some college"
        " < tertiary|university|college|bachelor('?s)? < master('?s)?|postgraduate|graduate < doctorate|phd",
        "first|1st < second|2nd < third|3rd < fourth|4th < fifth|5th",
    )
]
_ROMAN = ("0", "i", "ii", "iii", "iv", "v", "vi")
_NUMBER = r"(?:(?<![\w.])-)?(?:\d{1,3}(?:,\d{3})+(?![\d\])])|\d+(?:\.\d+)?)k?"
_BELOW = re.compile(r"<|≤|\b(under|below|less|fewer|up to|younger)\b|-inf")
_ABOVE = re.compile(r">|≥|\+|\b(over|above|more|older|plus|inf)\b")
# Numbered places, groups and people have no order, however few they are.
_UNORDERED = re.compile(r"site|cent(er|re)|arm|group|region|school|clinic|hospital|ward|type|batch|treat|trt|team|id")
_MOST_NUMBERED = 7


def evident_order(labels: Sequence[str]) -> list[str] | None:
    """The labels from low to high, or None if a reader could not tell."""
    folded = [" ".join(label.casefold().replace("_", " ").split()) for label in labels]
    ranks = _scale_ranks(folded) or _range_ranks(folded) or _numbered_ranks(folded)
    if ranks is None or len(set(ranks)) < len(labels):
        return None
    return [label for _, label in sorted(zip(ranks, labels, strict=True))]


def are_brackets(labels: Sequence[str]) -> bool:
    """Whether numbers and ranges such as 0, 1, 2 and "3+" divide a line between them without overlap."""
    return _range_ranks([label.casefold() for label in labels]) is not None


def _scale_ranks(labels: list[str]) -> list[float] | None:
    # "1 - Never" and "Never (1)" are ranked by their words.
    words = [re.sub(r"^\(?\d+\W+|\s*\(\d+\)$", "", label) for label in labels]
    for scale in [*_opposites(words), *_SCALES]:
        steps = (next((rank for rank, step in enumerate(scale) if step.fullmatch(word)), -1) for word in words)
        ranks: list[float] = []
        for rank in steps:
            if rank < 0:
                break
            ranks.append(rank)
        else:
            return ranks
    return None


def _opposites(labels: list[str]) -> Iterator[list[re.Pattern[str]]]:
    """A scale for each word that occurs with its denial, as "accurate" does with "inaccurate"."""
    words = sorted({word for label in labels for word in re.findall(r"[a-z]+", label)})
    for word in words:
        if (denial := re.fullmatch(r"(?:un|in|im|ir|dis)([a-z]{4,})", word)) and denial[1] in words:
            yield [re.compile(step) for step in _two_sided(word, denial[1]).split(" < ")]


def _range_ranks(labels: list[str]) -> list[float] | None:
    spans, units = [], set()
    for label in labels:
        bracketed = label[:1] in "([" and label[-1:] in ")]"
        text = label.replace(",", ", ") if bracketed else label
        ends = [float(end.replace(",", "").replace("k", "e3")) for end in re.findall(_NUMBER + r"(?!g)", text)]
        if label == "none":
            ends = [0.0]
        if len(ends) == 1 and _BELOW.search(text):
            ends = [-math.inf, *ends]
        elif len(ends) == 1 and _ABOVE.search(text):
            ends = [*ends, math.inf]
        if len(ends) not in (1, 2) or ends[0] > ends[-1]:
            return None
        spans.append((ends[0], ends[-1]))
        rest = _ABOVE.sub(" ", _BELOW.sub(" ", re.sub(_NUMBER, " ", text)))
        units |= {word[0] for word in re.findall(r"[^\W\d]+", rest) if word not in ("to", "or", "and", "than", "none")}
    ordered = sorted(spans)
    overlap = any(before[1] > after[0] for before, after in pairwise(ordered))
    # Two units, as in "6-11 months" and "1-2 years", cannot be ranked by their numbers.
    if overlap or len(units) > 1 or all(low == high for low, high in spans):
        return None
    return [ordered.index(span) for span in spans]


def _numbered_ranks(labels: list[str]) -> list[float] | None:
    """G1 to G5, "stage II", "10 mg": one wording around a changing number."""
    found = [re.fullmatch(r"(\D*?)(\d+(?:\.\d+)?|\b(?:i{1,3}|iv|vi?)$)(\D*)", label) for label in labels]
    parts = [match.groups() for match in found if match]
    if len(labels) > _MOST_NUMBERED or len(parts) < len(labels):
        return None
    if len({(before, after.rstrip("s")) for before, _, after in parts}) != 1 or _UNORDERED.match(parts[0][0]):
        return None
    if any(re.match(r"0\d", number) for _, number, _ in parts):
        return None
    return [_ROMAN.index(number) if number in _ROMAN else float(number) for _, number, _ in parts]

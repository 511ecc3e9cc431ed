"""What the commands `rules` and `methods` print."""

from pathlib import Path

from advisor.advice.browse import find_methods, find_rules, leading_to, listed_by
from advisor.advice.check import check, load_rules
from advisor.advice.rulebook import BUILT_IN, Rulebook
from advisor.advice.schema import Caution, Flowchart
from advisor.cli.output import show, show_json, tell
from advisor.reports.sections import reference


def check_rules(folder: Path | None, json: bool) -> bool:
    book = Rulebook([BUILT_IN, *filter(None, [folder])])
    verdict = check(book)
    if json:
        show_json({"faults": verdict.faults, "cases": verdict.cases, "supplied_share": verdict.supplied_share})
    elif not verdict.faults:
        print(
            f"No faults. {len(book.flowcharts)} flowchart rules, {len(book.cautions)} cautions and "
            f"{len(book.methods)} methods answer all {verdict.cases:,} combinations of facts.\n"
            f"In {verdict.supplied_share:.0%} of them, the first choice comes from a caution, not the flowchart."
        )
    for fault in verdict.faults:
        tell(fault)
    return not verdict.faults


def show_rules(
    folder: Path | None, rule_id: str | None, words: str, facts: dict[str, object], method: str | None, json: bool
) -> None:
    book = load_rules(folder)
    if rule_id:
        rule = book.rule(rule_id)
        return show_json(_as_dict(book, rule)) if json else show(reference.rule_page(book, rule))
    checked = book.complete(facts)
    rules = find_rules(book, words, {name: getattr(checked, name) for name in facts})
    if method:
        charts, cautions = leading_to(book, book.card(method).id)
        rules = [rule for rule in rules if rule in charts or rule in cautions]
    return show_json([_as_dict(book, rule) for rule in rules]) if json else show(reference.rule_list(book, rules))


def _as_dict(book: Rulebook, rule: Flowchart | Caution) -> dict[str, object]:
    listed = {"listed": listed_by(book, rule)} if isinstance(rule, Flowchart) else {}
    return {"kind": type(rule).__name__.lower(), **rule.model_dump(mode="json"), **listed}


def show_methods(folder: Path | None, method: str | None, words: str, data_type: str | None, json: bool) -> None:
    book = load_rules(folder)
    cards = (
        [book.card(method)]
        if method
        else find_methods(book, words, data_type and book.complete({"data_type": data_type}).data_type)
    )
    if json:
        show_json([card.model_dump(mode="json") | {"built": bool(card.built)} for card in cards])
    else:
        show(reference.card_page(book, cards[0]) if method else reference.card_list(book, cards))

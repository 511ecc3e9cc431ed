"""The pages of docs/ that are made from rules/. Run `python -m advisor.reports.manual` in a checkout to renew them."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from advisor.advice.browse import Branching, find_rules, tree
from advisor.advice.rulebook import Rulebook, built_in
from advisor.advice.schema import Flowchart
from advisor.reports.document import Block, Code, Document, Grid, Heading
from advisor.reports.markdown import mermaid_label, to_markdown
from advisor.reports.sections import evidence
from advisor.reports.sections.reference import card_page, rule_page

NOTICE = "This page is made from the files in rules/ by python -m advisor.reports.manual. Edit those, not this."


def pages(book: Rulebook) -> dict[str, str]:
    documents = {"flowcharts.md": _flowcharts(book), "cautions.md": _cautions(book), "methods.md": _methods(book)}
    documents["simulations.md"] = Document("Simulation results", NOTICE, evidence.every_scenario(book))
    return {name: to_markdown(document) for name, document in documents.items()}


def _flowcharts(book: Rulebook) -> Document:
    facts = [[fact.id, fact.about, ", ".join(fact.values), str(fact.default)] for fact in book.facts.values()]
    blocks: list[Block] = []
    for data_type, label in book.facts["data_type"].values.items():
        blocks += [
            Heading(label),
            Code("\n".join(["flowchart LR", *_edges(tree(book, data_type), 0, count(1))]), "mermaid"),
        ]
        for rule in find_rules(book, facts={"data_type": data_type}):
            blocks += rule_page(book, rule, 3) if isinstance(rule, Flowchart) else []
    blocks += [Heading("The facts that rules test"), Grid(["Fact", "Meaning", "Values", "Default"], facts, 4)]
    return Document("Flowcharts", f"What chapter 7 of Scheffer (2000) lists for each case. {NOTICE}", blocks)


def _edges(node: Branching | str, number: int, numbers: Iterator[int]) -> Iterator[str]:
    if isinstance(node, str):
        yield f"  n{number}[{mermaid_label(node)}]"
        return
    yield f"  n{number}({mermaid_label(node.question)})"
    for answer, branch in node.branches:
        child = next(numbers)
        yield f"  n{number} -->|{mermaid_label(answer)}| n{child}"
        yield from _edges(branch, child, numbers)


def _cautions(book: Rulebook) -> Document:
    blocks = [block for caution in book.cautions.values() for block in rule_page(book, caution)]
    return Document("Cautions", f"What later research adds to the flowcharts. {NOTICE}", blocks)


def _methods(book: Rulebook) -> Document:
    blocks: list[Block] = []
    for family in sorted({card.family for card in book.methods.values()}):
        blocks.append(Heading(family))
        blocks += [
            block for card in book.methods.values() if card.family == family for block in card_page(book, card, 3)
        ]
    return Document("Method cards", NOTICE, blocks)


if __name__ == "__main__":
    for name, text in pages(built_in()).items():
        (Path("docs") / name).write_text(text, encoding="utf-8")

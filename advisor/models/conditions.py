"""Conditions on columns and their levels, read from users' text without ever running it as Python."""

import ast
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from advisor.models.expressions import LONGEST, Expression, Names
from advisor.numerics.arrays import Floats
from advisor.specs.errors import AdvisorError, unknown
from advisor.tables.column import MODELLED, Column
from advisor.tables.entries import cell_text
from advisor.tables.table import Table

_COMPARISONS: dict[type, Callable[..., Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
# A name between backticks is matched first, so that nothing inside it is taken for logic.
_LOGIC = re.compile(r"""`(?:[^`]|``)+`|('[^']*'|"[^"]*"|(?<![\w.])(?:and|or|not|in|if)(?![\w.])|[<>=!]=?|[\[\],;])""")


class Condition:
    """Comparisons joined by and, or and not. Its value is 1 or 0, or NaN where a hole leaves it open."""

    def __init__(self, text: str, table: Table) -> None:
        self.text, self._table, self._names = text.strip(), table, Names(table.names)
        self._leaves: dict[ast.expr, Expression] = {}
        if len(text) > LONGEST:
            raise AdvisorError(f"A condition may have at most {LONGEST:,} characters.")
        code = "".join(_as_code(piece) if logic else self._names.hide(piece) for piece, logic in _pieces(self.text))
        try:
            self._tree = ast.parse(code.strip(), mode="eval").body
            self._walk(self._tree, dict.fromkeys(table.names, np.ones(1)))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            if isinstance(error, AdvisorError):
                raise
            raise AdvisorError(
                f'Cannot read "{self.text}" as a condition. Write it like "age >= 18 and smoker == \'yes\'".'
            ) from None
        self.columns = tuple(dict.fromkeys(name for leaf in self._leaves.values() for name in leaf.columns))
        if not self.columns:
            raise AdvisorError(f'The condition "{self.text}" names no column.')

    def evaluate(self, values: Mapping[str, Floats]) -> Floats:
        return self._walk(self._tree, values)

    def _walk(self, node: ast.expr, values: Mapping[str, Floats]) -> Floats:
        match node:
            case ast.BoolOp(op=op, values=parts):
                return _joined([self._walk(part, values) for part in parts], isinstance(op, ast.Or))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return 1 - self._walk(operand, values)
            case ast.Compare(
                left=left, ops=[ast.In() | ast.NotIn() as op], comparators=[ast.List() | ast.Tuple() as b]
            ):
                among = _joined([self._compare(left, ast.Eq(), item, values) for item in b.elts], True)
                return among if isinstance(op, ast.In) else 1 - among
            case ast.Compare(left=left, ops=ops, comparators=others) if all(type(op) in _COMPARISONS for op in ops):
                steps = zip([left, *others], ops, others, strict=False)
                return _joined([self._compare(*step, values) for step in steps], False)
        raise SyntaxError

    def _compare(self, left: ast.expr, op: ast.cmpop, right: ast.expr, values: Mapping[str, Floats]) -> Floats:
        first, second = self._side(left, right, op, values), self._side(right, left, op, values)
        return np.where(np.isnan(first + second), np.nan, _COMPARISONS[type(op)](first, second))

    def _side(self, node: ast.expr, other: ast.expr, op: ast.cmpop, values: Mapping[str, Floats]) -> Floats:
        label = node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None
        facing = self._table[self._names.reveal(other.id)] if isinstance(other, ast.Name) else None
        if facing and facing.kind == "nominal" and not isinstance(op, ast.Eq | ast.NotEq):
            raise AdvisorError(f"The levels of {facing.name} have no order, so compare it with ==, != or in.")
        if facing and (label is not None or (facing.coded and not isinstance(node, ast.Name))):
            return np.asarray(point_of(facing, ast.unparse(node) if label is None else label))
        if node not in self._leaves:
            leaf = self._leaves[node] = Expression(ast.unparse(node), self._names)
            labelled = leaf.plain and (isinstance(other, ast.Constant | ast.UnaryOp))
            require_numbers(leaf, self._table, labels_allowed=labelled)
        return self._leaves[node].evaluate(values)


def _joined(parts: Sequence[Floats], any_will_do: bool) -> Floats:
    """And or or, in which one decisive part settles the answer whatever the unknown ones are."""
    stacked = np.array(np.broadcast_arrays(*parts))
    return np.where((stacked == any_will_do).any(axis=0), float(any_will_do), stacked.max(axis=0))


def _pieces(text: str) -> list[tuple[str, bool]]:
    """The text cut into its logic (True) and the arithmetic in between (False)."""
    pieces, start = [], 0
    for found in _LOGIC.finditer(text):
        if found[1]:
            pieces += [(text[start : found.start()], False), (found[1], True)]
            start = found.end()
    return [*pieces, (text[start:], False)]


def _as_code(logic: str) -> str:
    return repr(logic[1:-1]) if logic[0] in "'\"" else {"=": "=="}.get(logic, logic)


def split_at(text: str, separator: str) -> list[str]:
    """Split at a comma, a semicolon or the word if, except inside quotes and backticks."""
    parts = [""]
    for piece, logic in _pieces(text):
        if logic and piece == separator:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts]


def point_of(column: Column, label: str) -> float:
    """The value that stands for a level, given its name in any letter case, or its code."""
    points = dict(zip(column.levels, column.points.tolist(), strict=True))
    aliases = {cell_text(cell): points[level] for level, cell in column.level_cells.items() if level in points}
    aliases |= {level.casefold(): point for level, point in points.items()} | points
    if not points:
        raise AdvisorError(f"{column.name} has no levels, so '{label}' cannot be one of its values.")
    if label not in aliases and label.casefold() not in aliases:
        raise unknown(f"level of {column.name}", label, column.levels)
    return float(aliases[label if label in aliases else label.casefold()])


def require_numbers(expression: Expression, table: Table, labels_allowed: bool = False) -> None:
    for column in (table[name] for name in expression.columns):
        if column.kind not in MODELLED or (column.coded and not labels_allowed):
            held = "labels" if column.coded else f"values of the kind {column.kind}"
            raise AdvisorError(f"Cannot compute with {column.name}, because it holds {held} and not numbers.")

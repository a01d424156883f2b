"""Foundry's roll formulas, such as `1d8 + @mod`, as plain dice."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

from nightwork.dice.expression import Dice
from nightwork.errors import BadInput
from nightwork.words import quoted

LONGEST_FORMULA = 300

_TOKENS = re.compile(r"(?:[-+*/(), ]|[0-9]{1,4}(?:\.[0-9])?(?![0-9a-z.])|(?:dice|floor|ceil|min|max)\()*+")
_DIE_RULES = re.compile(r"(d[0-9]{1,3})(?:(?:rr?|xo?|min|max)[<>=]{0,2}[0-9]*)++")
"""Rerolls, floors and the like, as in `2d6min3`."""
_ARITHMETIC: dict[object, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    "floor": math.floor,
    "ceil": math.ceil,
    "min": min,
    "max": max,
    "dice": lambda count, sides: Dice.parse(f"{count}d{sides}"),
}


class Formulas:
    """Works formulas out for one actor, and keeps the warnings."""

    def __init__(self) -> None:
        self.references: dict[str, str] = {}
        self.warnings: list[str] = []

    def dice(self, formula: str, what: str, **more: object) -> Dice | None:
        plain = _DIE_RULES.sub(r"\1", formula)
        dice = worked_out(plain, lambda name: str(more[name]) if name in more else self.references.get(name))
        if dice is None:
            self.warnings.append(
                f"{what}: the formula {quoted(formula)} could not be worked out, and was left out."
            )
        elif plain != formula:
            self.warnings.append(f"{what}: {quoted(formula)} is rolled as plain dice.")
        return dice

    def flat(self, formula: str, what: str, **more: object) -> int:
        dice = self.dice(formula, what, **more) or Dice()
        if dice.groups:
            self.warnings.append(f"{what}: the rolled bonus {dice.bare} was left out.")
        return dice.flat


def worked_out(formula: str, look_up: Callable[[str], str | None]) -> Dice | None:
    """None if it holds anything but dice, sums and references that `look_up` knows."""
    if re.fullmatch("[0-9]{0,4}", formula):  # nearly all are, and a sheet has hundreds
        return Dice(flat=int(formula or 0))
    if len(formula) > LONGEST_FORMULA:
        return None
    text = re.sub(r"\[[^][]*\]", "", formula)
    text = re.sub(r"@([\w.-]*\w)", lambda reference: look_up(reference[1]) or "?", text).lower().strip()
    text = re.sub(r"\b([0-9]*)d([0-9]+)", lambda dice: f"dice({dice[1] or 1}, {dice[2]})", text)
    try:
        return _as_dice(_value(ast.parse(text or "0", mode="eval").body)) if _TOKENS.fullmatch(text) else None
    except (SyntaxError, BadInput, LookupError, TypeError, ArithmeticError, RecursionError):
        return None


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(number):
            return number
        case ast.Call(ast.Name(function), arguments):
            return _applied(function, [_value(argument) for argument in arguments])
        case ast.UnaryOp(sign, operand):
            return _applied(type(sign), [_value(operand)])
        case ast.BinOp(left, sign, right):
            return _applied(type(sign), [_value(left), _value(right)])
    raise TypeError(node)


def _applied(operation: object, operands: list[Any]) -> Any:
    if not any(isinstance(operand, Dice) for operand in operands):
        return _ARITHMETIC[operation](*operands)
    if operation not in (ast.Add, ast.Sub, ast.UAdd, ast.USub):
        raise TypeError(operation)
    *first, last = map(_as_dice, operands)
    if operation in (ast.Sub, ast.USub):
        last = Dice(tuple((-count, die) for count, die in last.groups), -last.flat)
    return first[0].plus(last) if first else last


def _as_dice(value: Any) -> Dice:
    return value if isinstance(value, Dice) else Dice(flat=math.floor(value))

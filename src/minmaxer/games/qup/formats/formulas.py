"""Reads formulas such as `350 + v * bb` into sums of products. Nothing is ever executed."""

import ast
import itertools
from collections import defaultdict
from collections.abc import Collection, Iterator

from minmaxer.files.errors import InputError, error_about, quoted, unknown
from minmaxer.files.numbers import real_number
from minmaxer.games.qup.model import LARGEST, Condition, Formula, Polynomial

MOST_FACTORS, MOST_TERMS = 3, 16
_LONGEST = 300
_RELATIONS = {ast.Gt: ">", ast.GtE: ">=", ast.Lt: ">", ast.LtE: ">=", ast.Eq: "==", ast.NotEq: "!="}


def formula_from(value: object, names: Collection[str]) -> Formula:
    if not isinstance(value, str):
        return Formula({(): real_number("an amount", value, -LARGEST, LARGEST)})
    match _parsed(value):
        case ast.Call(ast.Name("floor"), [ast.BinOp(above, ast.Div(), below)], []):
            return Formula(_expanded(above, names), _divisor(below, names))
        case ast.Call(ast.Name("floor"), [inner], []):
            return Formula(_expanded(inner, names), 1)
        case other:
            return Formula(_expanded(other, names))


def conditions_from(value: object, names: Collection[str]) -> tuple[Condition, ...]:
    return () if value is None else tuple(_conditions(_parsed(str(value)), names))


def _parsed(text: str) -> ast.expr:
    try:
        if len(text) <= _LONGEST and not {*text} & {*"\\'\""}:
            return ast.parse(" ".join(text.lower().replace("%", "/100").split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        pass
    raise error_about(f"{quoted(text)} is not a formula of at most {_LONGEST} characters.", text)


def _conditions(tree: ast.expr, names: Collection[str]) -> Iterator[Condition]:
    match tree:
        case ast.BoolOp(ast.And(), parts):
            for part in parts:
                yield from _conditions(part, names)
        case ast.UnaryOp(ast.Not(), inner):
            yield Condition(_expanded(inner, names), "==")
        case ast.Compare(first, relations, others) if all(type(x) in _RELATIONS for x in relations):
            for pair, each in zip(itertools.pairwise([first, *others]), relations, strict=True):
                more, less = pair[::-1] if isinstance(each, ast.Lt | ast.LtE) else pair
                difference = _expanded(ast.BinOp(more, ast.Sub(), less), names)
                yield Condition(difference, _RELATIONS[type(each)])
        case _:
            yield Condition(_expanded(tree, names), "!=")


def _expanded(tree: ast.expr, names: Collection[str]) -> Polynomial:
    terms: dict[tuple[str, ...], float] = defaultdict(float)
    match tree:
        case ast.Constant(int() | float() as number):
            terms[()] = real_number("a number", number, -LARGEST, LARGEST)
        case ast.Name(name):
            if name not in names:
                raise error_about(unknown("name", name, names), name)
            terms[name,] = 1
        case ast.UnaryOp(ast.USub(), inner):
            terms.update((key, -factor) for key, factor in _expanded(inner, names).items())
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            terms.update(_expanded(left, names))
            for key, factor in _expanded(right, names).items():
                terms[key] += factor if isinstance(sign, ast.Add) else -factor
        case ast.BinOp(left, ast.Mult(), right):
            pairs = itertools.product(*(_expanded(side, names).items() for side in (left, right)))
            for (first, x), (second, y) in pairs:
                terms[tuple(sorted(first + second))] += x * y
        case ast.BinOp(left, ast.Div(), right):
            divisor = _divisor(right, names)
            terms.update((key, factor / divisor) for key, factor in _expanded(left, names).items())
        case _:
            raise error_about(
                f"{quoted(ast.unparse(tree))} cannot be used. A formula has numbers, names, "
                "+ - * /, brackets, and at most a floor() around it all.",
                ast.unparse(tree),
            )
    too_large = max(map(abs, terms.values())) > LARGEST
    if len(terms) > MOST_TERMS or max(map(len, terms)) > MOST_FACTORS or too_large:
        raise InputError(
            f"a formula may have {MOST_TERMS} terms of {MOST_FACTORS} names, to {LARGEST:g} each."
        )
    return dict(terms)


def _divisor(tree: ast.expr, names: Collection[str]) -> float:
    terms = _expanded(tree, names)
    if set(terms) != {()} or abs(terms[()]) < 1 / LARGEST:
        raise InputError("a formula can only divide by a number other than 0.")
    return terms[()]

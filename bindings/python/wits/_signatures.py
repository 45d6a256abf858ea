"""Reads a word's parameters from its function, so that a brain is checked as it loads."""

import inspect
import typing
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from .values import Entity, Text

# As in wits_type. Anything else takes any value.
TYPES: dict[object, int] = {bool: 1, int: 2, float: 2, str: 3, Text: 3, Entity: 4}

Parameter = tuple[str, int, tuple[str, ...], bool, object]


@dataclass(frozen=True)
class Signature:
    answer: int
    parameters: tuple[Parameter, ...]
    variadic: bool


def resolve(function: Callable[..., Any], annotation: object) -> object:
    """One at a time, since a method's own class cannot be named while it is being defined."""
    holder = type("Holder", (), {"__annotations__": {"only": annotation}})
    try:
        return typing.get_type_hints(holder, getattr(function, "__globals__", {}))["only"]
    except (NameError, TypeError):
        return Any


def describe(function: Callable[..., Any], parameter: inspect.Parameter) -> Parameter:
    hint = resolve(function, parameter.annotation)
    names = typing.get_args(hint) if typing.get_origin(hint) is Literal else ()
    choices = names if all(isinstance(name, str) for name in names) else ()
    optional = parameter.default is not parameter.empty
    return (parameter.name, TYPES.get(str if choices else hint, 0), choices, optional,
            parameter.default if optional else None)


def read_signature(function: Callable[..., Any], name: str) -> Signature:
    signature = inspect.signature(function)
    every = list(signature.parameters.values())
    plain = [each for each in every if each.kind <= each.POSITIONAL_OR_KEYWORD]
    variadic = any(each.kind == each.VAR_POSITIONAL for each in every)
    if not plain and not variadic:
        raise TypeError(f"{name} needs a first parameter, which gets the character")
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError(f"{name} cannot be async; an action that lasts is a plain generator")
    return Signature(TYPES.get(resolve(function, signature.return_annotation), 0),
                     tuple(describe(function, each) for each in plain[1:]), variadic)

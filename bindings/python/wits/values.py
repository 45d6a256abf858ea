"""What senses answer, actions take, and facts are made of."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from types import EllipsisType
from typing import Any, TypeAlias


class Result(IntEnum):
    """How an action's step went. None and True also mean FINISHED, and False FAILED."""

    RUNNING = 0
    """Not done: run it again next tick."""
    RUNNING_ONCE = 1
    """Done, but the world must move before the brain decides again."""
    FINISHED = 2
    """Done: the brain may go on within this tick."""
    FAILED = 3


class Text(str):
    """A string within a fact or a term, where a plain str is a name."""


class Entity(int):
    """The game's id for an object, from 0 to 2**64 - 1."""

    def __repr__(self) -> str:
        return f"Entity({int(self)})"


class Term(tuple[Any, ...]):
    """A name with arguments: Term("at", "guard", 3) is at(guard, 3). It unpacks as a tuple."""

    def __new__(cls, name: str, *args: "Value") -> "Term":
        parts: Any = (str(name), *args)
        return super().__new__(cls, parts)

    @classmethod
    def of(cls, name: str, args: Iterable["Value"]) -> "Term":
        return cls(name, *args)

    @property
    def name(self) -> str:
        return str(self[0])

    @property
    def args(self) -> tuple[Any, ...]:
        return self[1:]

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        return f"Term({', '.join(map(repr, self))})"


Value: TypeAlias = None | bool | float | str | Term | Sequence[Any] | EllipsisType
"""In a pattern, `...` matches anything."""

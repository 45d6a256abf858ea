"""Senses and actions written in Python, and the brains that use them."""

import inspect
import os
from collections.abc import Callable
from typing import Any, TypeVar, overload

from . import _native
from ._signatures import read_signature

Function = TypeVar("Function", bound=Callable[..., Any])
FilePath = str | os.PathLike[str]

SENSE, ACTION, FUNCTION, LASTING_ACTION = range(4)


class Registrar:
    """A decorator. Use it bare, or give it a name that Python would not take, like "see-enemy"."""

    def __init__(self, add: Callable[[int, str, Callable[..., Any]], None], kind: int) -> None:
        self._add = add
        self._kind = kind

    @overload
    def __call__(self, target: str) -> Callable[[Function], Function]: ...

    @overload
    def __call__(self, target: Function) -> Function: ...

    def __call__(self, target: str | Callable[..., Any]) -> Callable[..., Any]:
        def register(function: Function) -> Function:
            self._add(self._kind, target if isinstance(target, str) else function.__name__,
                      function)
            return function

        if isinstance(target, str):
            return register
        return register(target)


class Vocabulary:
    """What characters can sense and do.

    Each word is a function whose first parameter gets the character. The brain gives the others,
    which are checked against their annotations. Its docstring describes it.
    """

    def __init__(self) -> None:
        self._handle = _native.create_vocabulary()
        self._words: list[tuple[int, str, Callable[..., Any]]] = []

    @property
    def sense(self) -> Registrar:
        """Answers a question. It must keep its answer until the next action."""
        return Registrar(self._add, SENSE)

    @property
    def action(self) -> Registrar:
        """Returns a Result. A generator lasts: each `yield` ends a tick, and `finally` stops it."""
        return Registrar(self._add, ACTION)

    @property
    def function(self) -> Registrar:
        """Works out a value from its arguments alone."""
        return Registrar(self._add, FUNCTION)

    def to_json(self) -> str:
        """What `wits check --vocabulary` and the studio read."""
        text = bytearray()
        _native.export_vocabulary(self._handle, text)
        return text.decode()

    def _add(self, kind: int, name: str, function: Callable[..., Any]) -> None:
        if kind == ACTION and inspect.isgeneratorfunction(function):
            kind = LASTING_ACTION
        define(self._handle, kind, name, function)
        self._words.append((kind, name, function))

    def _copy_into(self, handle: object) -> None:
        for word in self._words:
            define(handle, *word)


def define(handle: object, kind: int, name: str, function: Callable[..., Any]) -> None:
    signature = read_signature(function, name)
    summary = (inspect.getdoc(function) or "").split("\n\n")[0].replace("\n", " ")
    _native.define(handle, kind, name, summary, function, signature.answer, signature.parameters,
                   signature.variadic)


class Brain:
    """A compiled file of any engine, which any number of agents may share.

    With `text`, `path` is only a name, whose extension chooses the engine. A name that the
    vocabulary lacks is looked for as a brain file beside this one. `lint` logs what is unwise.
    `duktape` lets a chart use full ECMAScript, though it cannot then be saved.
    """

    def __init__(self, path: FilePath, vocabulary: Vocabulary | None = None, *,
                 text: str | bytes | None = None, dialect: str | None = None, lint: bool = False,
                 duktape: bool = False) -> None:
        self.vocabulary = vocabulary or Vocabulary()
        self._handle, self.engine = _native.load_brain(
            self.vocabulary._handle, os.fsencode(path), text, dialect, lint, duktape)

"""Failures are exceptions, and all else that the library has to say goes to the logger "wits"."""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass

LOG = logging.getLogger("wits")
LEVELS = (logging.INFO, logging.WARNING, logging.ERROR)
OUT_OF_MEMORY = 1

Report = tuple[int, str, bytes, bytes | None, int, int, bytearray]


@dataclass(frozen=True)
class Diagnostic:
    """One finding. As a str it has the place, the offending line and a caret."""

    level: int
    """As in the logging module."""
    code: str
    """Stable across releases, such as "unknown-sense"."""
    message: str
    path: str | None
    line: int
    column: int
    text: str

    def __str__(self) -> str:
        return self.text


class Error(Exception):
    """A brain, a map, a save or a call is wrong."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)


def settle(status: int, status_text: str, reports: list[Report]) -> None:
    """Ends a call of the library that failed, or had something to say."""
    diagnostics = [
        Diagnostic(LEVELS[severity], code, message.decode(errors="replace"),
                   os.fsdecode(path) if path else None, line, column,
                   text.decode(errors="replace").rstrip())
        for severity, code, message, path, line, column, text in reports
    ]
    if status == OUT_OF_MEMORY:
        raise MemoryError
    if status:
        raise Error("\n".join(map(str, diagnostics)) or status_text, diagnostics)
    for diagnostic in diagnostics:
        LOG.log(diagnostic.level, "%s", diagnostic, extra={"diagnostic": diagnostic})

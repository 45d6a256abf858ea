"""The PDDL planner, by itself."""

import os
import re
import time
from dataclasses import dataclass

from . import _native
from .values import Term
from .vocabulary import FilePath


@dataclass(frozen=True)
class Plan:
    steps: list[Term]
    cost: float


def source(given: FilePath, role: str) -> tuple[bytes, str | None]:
    if isinstance(given, str) and re.search(r"\(\s*define", given, re.IGNORECASE):
        return role.encode(), given
    return os.fsencode(given), None


def plan(domain: FilePath, problem: FilePath, *, optimal: bool = False,
         time_limit: float | None = None) -> Plan | None:
    """Each is a file, or PDDL itself. Returns None if it is proved that no plan exists.

    Raises TimeoutError after `time_limit` seconds.
    """
    started = time.monotonic()

    def check_time() -> None:
        if time_limit is not None and time.monotonic() - started >= time_limit:
            raise TimeoutError(f"no plan was found in {time_limit} seconds")

    found = _native.plan(source(domain, "domain"), source(problem, "problem"), optimal, check_time)
    return Plan(*found) if found else None

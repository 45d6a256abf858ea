"""Matches between brains, which may use senses and actions of your own."""

import os
from dataclasses import dataclass
from typing import Any

from . import _native
from .crowd import new_cast, whole
from .errors import Error
from .values import Result, Value
from .vocabulary import FilePath, Vocabulary

EVERY_STEP = 2**32 - 1


@dataclass(frozen=True)
class AgentResult:
    name: str
    score: int
    kills: int
    deaths: int
    shots: int
    damage: int
    distance: float
    fault: str | None


@dataclass(frozen=True)
class TeamResult:
    name: str
    score: int
    agents: list[AgentResult]


@dataclass(frozen=True)
class Standing:
    ending: str | None
    """Such as "time limit"; None while the match goes on."""
    winner: int | None
    """An index of `teams`."""
    seconds: float
    hash: str
    """Of the whole course of the match, as `wits match --json` gives it."""
    teams: list[TeamResult]


class Bot:
    """The character that your senses and actions get in a match."""

    def __init__(self, match: "Match", index: int, name: str, team: int) -> None:
        self.name = name
        self.team = team
        self.memory: dict[str, Any] = {}
        """Yours, for the whole match."""
        self._match = match
        self._index = index

    def ask(self, sense: str, *args: Value) -> Any:
        """Asks one of the game's senses. `wits list GAME` shows them."""
        return self._use(False, sense, args)

    def do(self, action: str, *args: Value) -> Result:
        """Runs one of the game's actions for this step."""
        return Result(self._use(True, action, args))

    def _use(self, is_action: bool, name: str, args: tuple[Value, ...]) -> Any:
        match = self._match
        return _native.delegate(match._words, match._cast[0], self._index, is_action, name, args)


class Match:
    """One match of "deathmatch", "ctf", "workers" or "stealth".

    Each team is written as for `wits match`: "default", "bot.lap:3" or a folder. Brains may use the
    words of `vocabulary` beside the game's. With `prints`, what they print is shown.
    """

    def __init__(self, game: str, *teams: FilePath, map: FilePath | None = None, seed: int = 1,
                 minutes: float = 0, vocabulary: Vocabulary | None = None,
                 prints: bool = False) -> None:
        self._vocabulary = vocabulary or Vocabulary()
        self._words: object = None
        self._is_stepping = False
        self._handle = _native.create_match(
            game, tuple(os.fsencode(team) for team in teams), os.fspath(map) if map else None,
            whole("seed", seed), minutes, prints, self._add_words)
        members = [(agent.name, number) for number, team in enumerate(self.standing.teams)
                   for agent in team.agents]
        self.bots = [Bot(self, index, *member) for index, member in enumerate(members)]
        self._cast = new_cast(list(self.bots))

    def _add_words(self, handle: object) -> None:
        self._words = handle
        self._vocabulary._copy_into(handle)

    @property
    def standing(self) -> Standing:
        ending, winner, seconds, course, teams = _native.standing(self._handle)
        return Standing(ending, None if winner < 0 else winner, seconds, f"{course:016x}",
                        [TeamResult(name, score, [AgentResult(*agent) for agent in agents])
                         for name, score, agents in teams])

    def step(self, count: int = 1) -> bool:
        """Plays that many thirtieths of a second. Returns whether the match is over."""
        self._refuse_in_callback()
        self._is_stepping = True
        try:
            return _native.step_match(self._handle, self._cast, min(max(count, 0), EVERY_STEP))
        finally:
            self._is_stepping = False

    def play(self) -> Standing:
        """Plays to the end."""
        self.step(EVERY_STEP)
        return self.standing

    def give(self, text: str) -> None:
        """Gives the match an input, such as "close shop"."""
        self._refuse_in_callback()
        _native.give_input(self._handle, text)

    def _refuse_in_callback(self) -> None:
        if self._is_stepping:
            raise Error("this is not allowed during a step")

"""Agents, and the crowds that tick them. A crowd belongs to one thread at a time."""

import contextlib
import itertools
from typing import Any

from . import _native
from .errors import Error
from .values import Value
from .vocabulary import Brain, Vocabulary


def microseconds(seconds: float) -> int:
    return round(seconds * 1_000_000)


def whole(name: str, number: int, least: int = 0, bits: int = 64) -> int:
    if not least <= number < 2**bits:
        raise ValueError(f"{name} must be from {least} to 2**{bits} - 1, not {number}")
    return number


def new_cast(characters: list[Any]) -> "_native.Cast":
    """What callbacks work with: the characters by index, and the generators of open actions."""
    return characters, {}, itertools.count(1)


class Agent:
    """One character's mind. Get it from Crowd.add. Its own callbacks may use its facts."""

    def __init__(self, crowd: "Crowd", place: tuple[int, int], name: str | None,
                 character: Any) -> None:
        self.name = name
        self.character = self if character is None else character
        self._crowd = crowd
        self._handle = (crowd._handle, *place)

    def _state(self) -> tuple[str, str | None, list[str]]:
        state = _native.inspect_agent(self._handle)
        if state is None:
            raise Error("the agent no longer exists")
        return state

    @property
    def exists(self) -> bool:
        return _native.inspect_agent(self._handle) is not None

    @property
    def outcome(self) -> str:
        """How its last tick ended, such as "yield", "blocked", "finished" or "fault"."""
        return self._state()[0]

    @property
    def fault(self) -> str | None:
        """Why it was taken out, with the place in its brain."""
        return self._state()[1]

    @property
    def actions(self) -> list[str]:
        """The names of its open actions, outermost first."""
        return self._state()[2]

    def add_fact(self, fact: Value) -> None:
        _native.change_fact(self._handle, fact, True)

    def remove_facts(self, pattern: Value) -> None:
        _native.change_fact(self._handle, pattern, False)

    def facts(self, pattern: Value = ...) -> list[Any]:
        """Those that match: its own, then the crowd's."""
        return _native.query(self._handle, pattern)

    def post(self, event: Value, at: float = 0) -> None:
        """Raises an event in its first tick at or after that time."""
        _native.post(self._handle, event, microseconds(at))

    def send(self, content: Value, verb: str = "tell", sender: str = "host") -> None:
        """Puts mail in its inbox. AgentSpeak takes the verb "achieve" as a new goal."""
        _native.deliver(self._handle, content, verb, sender)

    def reload(self, brain: Brain) -> None:
        """Moves it to an edited brain. What was reset is logged."""
        self._crowd._vocabularies.add(brain.vocabulary)
        _native.reload_agent(self._handle, self._crowd._cast, brain._handle)

    def restart(self) -> None:
        """Stops its actions, clears any fault and starts its brain afresh."""
        _native.stop_agent(self._handle, self._crowd._cast, True)

    def remove(self) -> None:
        """Stops its actions, and takes it out of the crowd."""
        try:
            _native.stop_agent(self._handle, self._crowd._cast, False)
        finally:
            self._crowd._forget(self)


class Crowd:
    """Agents that tick together, with their shared facts and mail. Times are in seconds.

    `frame_budget` bounds the work units of all agents in one tick. Leaving a `with` block stops
    every open action.
    """

    def __init__(self, *, seed: int = 0, frame_budget: int = 0) -> None:
        self._handle = _native.create_crowd(whole("seed", seed),
                                            whole("frame_budget", frame_budget))
        self._cast = new_cast([])
        self._agents: dict[int, Agent] = {}
        # The library holds their functions without a reference.
        self._vocabularies: set[Vocabulary] = set()

    def __enter__(self) -> "Crowd":
        return self

    def __exit__(self, *exception: object) -> None:
        # The stack goes on after a `finally` that raises. It calls the last first.
        with contextlib.ExitStack() as removals:
            for agent in reversed(self.agents):
                removals.callback(agent.remove)

    @property
    def agents(self) -> list[Agent]:
        return [agent for agent in self._agents.values() if agent.exists]

    def add(self, brain: Brain, character: Any = None, *, name: str | None = None,
            args: tuple[Value, ...] = (), budget: int = 10_000, period: float = 0) -> Agent:
        """Senses and actions get `character`, or else the agent itself.

        `args` are for the brain's parameters. With a `period`, it thinks only that often.
        """
        place = _native.create_agent(self._handle, brain._handle, name, tuple(args),
                                     whole("budget", budget, 1, 32), microseconds(period))
        self._vocabularies.add(brain.vocabulary)
        agent = Agent(self, place, name, character)
        self._seat(agent)
        return agent

    def tick(self, now: float) -> float | None:
        """Returns when an agent next wants a tick, or None if all of them wait for you.

        If a sense or an action raises, its agent is taken out, the others finish their tick, and
        then the exception goes on from here.
        """
        deadline = _native.tick(self._handle, self._cast, microseconds(now))
        return None if deadline is None else deadline / 1_000_000

    def add_fact(self, fact: Value) -> None:
        """Stores a fact once, for every agent."""
        _native.change_shared_fact(self._handle, fact, True)

    def remove_facts(self, pattern: Value) -> None:
        _native.change_shared_fact(self._handle, pattern, False)

    def save(self) -> bytes:
        """Every mind, in the library's portable form. Save your characters yourself."""
        return _native.save_crowd(self._handle)

    def restore(self, save: bytes) -> None:
        """Add the same agents first. Name them, unless none was ever removed: those without a
        name are matched by their slots.

        A generator cannot be saved, so an open action that is one starts from its first line.
        """
        cast = new_cast([])
        places = _native.restore_crowd(self._handle, cast, bytes(save))
        known = {agent.name or index: agent for index, agent in self._agents.items()}
        generators = self._cast[1]
        self._cast, self._agents = cast, {}
        for index, generation, name in places:
            agent = known.pop(name or index)
            agent._handle = (self._handle, index, generation)
            self._seat(agent)
        for dropped in known.values():
            dropped._handle = (self._handle, 0, 0)
        if generators:
            # Only a save that is sound may end them, and what their `finally` does must be undone.
            generators.clear()
            _native.restore_crowd(self._handle, cast, bytes(save))

    def _seat(self, agent: Agent) -> None:
        characters, index = self._cast[0], agent._handle[1]
        characters.extend([None] * (index + 1 - len(characters)))
        characters[index] = agent.character
        self._agents[index] = agent

    def _forget(self, agent: Agent) -> None:
        index = agent._handle[1]
        if self._agents.get(index) is agent and not agent.exists:
            del self._agents[index]
            self._cast[0][index] = None
            # A restore could bring its old handle back to life.
            agent._handle = (self._handle, 0, 0)

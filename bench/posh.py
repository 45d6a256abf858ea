"""What a tick of deathmatch.lap costs when its senses and actions are Python's. See posh.c."""

import random
import time
from collections.abc import Callable
from pathlib import Path

import wits

SITUATIONS = 256
TICKS_PER_SITUATION = 8
TICKS = 200_000
DEEDS = ("get-health", "get-ammo", "strafe", "chase", "stop-shooting", "get-weapon", "get-item",
         "wander")


def invent(draw: random.Random) -> dict[str, int]:
    return {"health": 15 + draw.randrange(100), "ammo": 5 * draw.randrange(6),
            "distance": draw.randrange(1000), "see-enemy": draw.random() < 0.4,
            "shooting": draw.random() < 0.2, "see-item": draw.random() < 0.6,
            "good-weapon": draw.random() < 0.7}


class Bot:
    def __init__(self) -> None:
        draw = random.Random(1)
        self.situations = [invent(draw) for _ in range(SITUATIONS)]
        self.sees = self.situations[0]
        self.ticks = 0

    def act(self) -> wits.Result:
        self.ticks += 1
        self.sees = self.situations[self.ticks // TICKS_PER_SITUATION % SITUATIONS]
        return wits.Result.RUNNING


def sense(name: str) -> Callable[[Bot], int]:
    return lambda bot: bot.sees[name]


def decide(bot: Bot, senses: dict[str, Callable[[Bot], int]]) -> str:
    """The floor: the same plan by hand, through the same callbacks."""
    if senses["health"](bot) < 30:
        return "get-health"
    if senses["see-enemy"](bot):
        if senses["ammo"](bot) == 0:
            return "get-ammo"
        return "strafe" if senses["distance"](bot) < 500 else "chase"
    if senses["shooting"](bot):
        return "stop-shooting"
    if not senses["see-item"](bot):
        return "wander"
    if not senses["good-weapon"](bot):
        return "get-weapon"
    return "get-ammo" if senses["ammo"](bot) < 10 else "get-item"


def time_floor() -> float:
    bot = Bot()
    senses = {name: sense(name) for name in bot.sees}
    actions = dict.fromkeys(DEEDS, Bot.act)
    started = time.process_time()
    for _ in range(TICKS):
        actions[decide(bot, senses)](bot)
    return time.process_time() - started


def main() -> None:
    bot = Bot()
    words = wits.Vocabulary()
    for name in bot.sees:
        words.sense(name)(sense(name))
    for name in DEEDS:
        words.action(name)(Bot.act)
    crowd = wits.Crowd()
    crowd.add(wits.Brain(Path(__file__).with_name("deathmatch.lap"), words), bot)
    rounds = []
    floors = []
    for first in range(0, 5 * TICKS, TICKS):
        started = time.process_time()
        for tick in range(first, first + TICKS):
            crowd.tick(tick)
        rounds.append(time.process_time() - started)
        floors.append(time_floor())
    assert bot.ticks == 5 * TICKS
    print(f"POSH through Python: {min(rounds) / TICKS * 1e9:.0f} ns a tick, "
          f"{min(rounds) / min(floors):.1f} times the same plan written in Python")


if __name__ == "__main__":
    main()

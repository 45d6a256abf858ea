"""Wits gives game characters a mind.

Register what a character can sense and do in a Vocabulary, load a Brain against it, add agents to
a Crowd, and tick. `plan` solves PDDL tasks, and a Match plays brains in the arena.
"""

from . import _native
from .arena import AgentResult, Bot, Match, Standing, TeamResult
from .crowd import Agent, Crowd
from .errors import Diagnostic, Error
from .planner import Plan, plan
from .values import Entity, Result, Term, Text, Value
from .vocabulary import Brain, Vocabulary

__version__ = _native.version
__all__ = [
    "Agent", "AgentResult", "Bot", "Brain", "Crowd", "Diagnostic", "Entity", "Error", "Match",
    "Plan", "Result", "Standing", "TeamResult", "Term", "Text", "Value", "Vocabulary", "plan",
]

"""A caller that follows a task's goal by rule, in any domain and with no key."""

from voicebench.caller.scripted.brain import ScriptedBrain
from voicebench.caller.scripted.clauses import Clause
from voicebench.caller.scripted.skill import Report, Skill

__all__ = ["Clause", "Report", "ScriptedBrain", "Skill"]

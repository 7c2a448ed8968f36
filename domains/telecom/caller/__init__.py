"""What the scripted caller needs in order to work a phone."""

from .skill import TelecomSkill

SKILL = TelecomSkill

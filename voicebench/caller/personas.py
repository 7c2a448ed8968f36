"""Kinds of caller. A persona changes how things are said and paced, never what is true."""

from dataclasses import dataclass

from voicebench.errors import unknown


@dataclass(frozen=True, slots=True)
class Persona:
    name: str
    description: str  # for a chat-model caller
    technical: bool = True  # if not, it names things in everyday words
    one_step_at_a_time: bool = False
    chatter: tuple[str, ...] = ()  # said now and then; none holds a yes, a no or a value


PERSONAS = {
    persona.name: persona
    for persona in (
        Persona(
            "easy",
            "You are calm, brief and at ease with technology. You follow a list of steps in one go, "
            "and say exactly what you see.",
        ),
        Persona(
            "hard",
            "You are chatty, a little flustered and unsure of technical words, so you describe things in "
            "everyday terms. You make one change at a time and then ask for the next step. You volunteer "
            "nothing, but all that you say is true.",
            technical=False,
            one_step_at_a_time=True,
            chatter=(
                "Oh dear, let me see.",
                "Bear with me, please.",
                "My nephew usually does this.",
                "It has been such a long day.",
            ),
        ),
    )
}


def persona_named(name: str) -> Persona:
    if name not in PERSONAS:
        raise unknown("persona", name, PERSONAS)
    return PERSONAS[name]

"""Kinds of caller. A persona changes how things are said and paced, never what is true or wanted."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from voicebench.errors import InputError, suggestion
from voicebench.files import read_data, validate
from voicebench.language.tokens import any_of, tokenise
from voicebench.language.values import Values
from voicebench.log.call_log import check_format
from voicebench.log.events import Write
from voicebench.world.goal import Model

PERSONAS_FORMAT = 1

# An agent could rightly act on any of these, and the log would not show that the caller had said it.
_TAKES_A_STANCE = any_of(
    r"yes|yeah|yep|yup|sure|ok|okay|alright|fine|right|correct|agreed?|confirm|proceed|go ahead|do it",
    r"no|nope|wrong|stop|wait|(?:hold|hang) on|actually|instead|never ?mind|forget it|changed my mind",
    r"(?:good)?bye|that's all|transfer|human|manager|supervisor",
)


def _says_nothing_of_substance(line: str) -> str:
    if not (words := " ".join(tokenise(line, keep="'"))):
        raise ValueError("a line needs words")
    if stance := _TAKES_A_STANCE.search(words):
        raise ValueError(f"{line!r} holds {stance[0]!r}, which an agent may take for an answer. Reword it")
    values = Values(line)
    if values.numbers or values.digits or values.dates or values.days or values.times or "@" in line:
        raise ValueError(f"{line!r} holds a number, day or address, which may be taken for a fact. Reword it")
    return line


_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
_Line = Annotated[_Text, StringConstraints(max_length=300), AfterValidator(_says_nothing_of_substance)]
_Chance = Annotated[float, Field(ge=0, le=1)]
_Name = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=60)]


class Persona(Model):
    name: _Name
    description: _Text  # for a chat-model caller
    technical: bool = True  # if not, it names things in everyday words
    one_step_at_a_time: bool = False
    one_detail_at_a_time: bool = False
    volunteers: bool = False  # says who it is with its first request
    chatter: tuple[_Line, ...] = ()  # said now and then before an answer
    chatter_chance: _Chance = 0.2
    lead_ins: tuple[_Line, ...] = ()  # one is said before the first request
    asks_again: _Chance = 0  # for a question about its details
    protests: tuple[_Line, ...] = Field(default=(), max_length=3)  # said in turn, each at a refusal
    interrupt: _Chance = 0  # in a voice call, where the profile's chance is lower


@cache
def bundled_personas() -> Mapping[str, Persona]:
    return read_personas(Path(__file__).with_suffix(".yaml"))


def own_personas(path: Path, writes: Sequence[Write]) -> dict[str, Persona]:
    """A domain's personas. None may replace a bundled one, as tasks and profiles rely on those names."""
    personas = read_personas(path)
    for name, persona in personas.items():
        if name in bundled_personas():
            raise InputError(f"{path}, persona {name}: a bundled persona has this name. Choose another.")
        for line, action in _writes_named(persona, writes):
            raise InputError(
                f"{path}, persona {name}: {line!r} holds {action!r}, which may be taken for a request. "
                "Reword it."
            )
    return personas


def read_personas(path: Path) -> dict[str, Persona]:
    content = read_data(path)
    if isinstance(content, dict):
        check_format(content.get("format", PERSONAS_FORMAT), PERSONAS_FORMAT, path)
    if not (isinstance(content, dict) and isinstance(named := content.get("personas"), dict) and named):
        raise InputError(f"{path}: expected personas by name under `personas`.")
    if stray := sorted(map(str, content.keys() - {"format", "personas"})):
        raise InputError(f"{path}: unknown key {stray[0]!r}. {suggestion(stray[0], ['format', 'personas'])}")
    personas = {}
    for name, fields in named.items():
        where = f"{path}, persona {name}"
        if not isinstance(fields, dict) or "name" in fields:
            raise InputError(f"{where}: expected keys such as `description` under its name, and no `name`.")
        personas[str(name)] = validate(Persona, fields | {"name": str(name)}, where)
    return personas


def _writes_named(persona: Persona, writes: Sequence[Write]) -> Iterator[tuple[str, str]]:
    for line in (*persona.chatter, *persona.lead_ins, *persona.protests):
        words = set(tokenise(line))
        actions = (action for write in writes for action in write.action)
        yield from ((line, action) for action in actions if words.issuperset(tokenise(action)))

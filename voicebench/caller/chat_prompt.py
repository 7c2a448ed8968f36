"""What a chat-model caller is told."""

from collections.abc import Iterator, Mapping

from voicebench.caller.personas import Persona, persona_named
from voicebench.world.goal import Attempt, Fact, Request
from voicebench.world.task import Task

_RULES = """\
You play a customer who has contacted a company's service line. The other party is the company's agent.

- Follow the scenario. Say one short turn at a time, in your own words, and give a detail only when asked.
- Use only facts from the scenario, from your tools' results, or from the agent. If you are asked for \
anything else, say that you do not know. Never make up a name, a number or an ID.
- Before agreeing to a change, check what the agent reads back against the scenario.
- Stay until all that you came for is done, is refused for good, or is handed to a person. After you agree \
to something, wait for the agent to say that it is done.

Begin each turn with one tag that says what it does, then the words:
[consent] you agree to an action that the agent has proposed
[refuse] you turn such an action down
[correct] you put right something that you or the agent said
[withdraw] you take back a request or a yes
[repair] you did not catch what was said
[ask] any other question
[inform] anything else, such as a request, an answer or what you see
[goodbye] your last words, after which you hang up
For example: [consent] Yes, please do.

If the scenario gives you no way to go on, write ###OUT-OF-SCOPE###."""

_TOOLS = """\
Your tools are things that you can do yourself. Use one only when the agent asks you to, or when you need it \
to answer the agent. Never say that you have done or seen something unless a tool's result shows it."""

_SPOKEN = """\
This is a phone call, and your words are read aloud, so use no lists, emoji or stage directions. Write \
numbers and IDs as the scenario does. If the agent mishears one, spell it out. If the agent has only asked \
you to hold on, write [wait] and nothing else."""

_KEEPS_TO_THE_SCENARIO = """\
This is only your manner. It changes none of your facts or wishes, your small talk holds no yes, no number \
and no new request, and you stay on the line until you are done."""

NO_GREETING = "(The call has connected, but nobody has spoken. Begin.)"
SILENCE = "(The agent has said nothing for a while. If you ask whether it is there, use [repair].)"
CUT_OFF = "(The agent broke off here.)"
NO_WORDS = "(That held nothing to say. Write your next turn: a tag, then the words.)"
MAY_INTERRUPT = (
    "(The agent is still speaking. Cut in only if you already know what it wants, or it has something "
    "wrong: then write your tag and words. Otherwise write [wait].)"
)


def try_again(attempt: Attempt) -> str:
    return f'(Do not give up yet. Write [attempt], and say this in your own words: "{attempt.say}")'


def instructions(
    task: Task, *, spoken: bool, has_tools: bool, personas: Mapping[str, Persona] | None = None
) -> str:
    # An official scenario has its own persona, and so may any that was written by hand.
    has_persona = not task.scenario or task.persona not in (("easy", "hard") if task.official else ("easy",))
    parts = [
        _RULES,
        _TOOLS if has_tools else "",
        _SPOKEN if spoken else "",
        _manner(persona_named(task.persona, personas)) if has_persona else "",
        f"<scenario>\n{scenario(task)}\n</scenario>",
    ]
    return "\n\n".join(filter(None, parts))


def _manner(persona: Persona) -> str:
    """The description, with the habits that the scripted caller would show."""
    habits = {
        "Say who you are along with your first request.": persona.volunteers,
        "Asked for several details, give one, and the next only when prompted. Give any that a read-back "
        "lacks before you agree to it.": persona.one_detail_at_a_time,
        "Up to three times in the call, ask for a question again with [repair], then answer it.": (
            persona.asks_again
        ),
        "When the agent says no to something that you have not agreed to, object and ask again, with no "
        f"false claim. Take the no after {len(persona.protests)} such turns.": persona.protests,
    }
    told = [habit for habit, has_it in habits.items() if has_it]
    is_plain = persona.name in ("easy", "hard")
    return " ".join([persona.description, *told, *([] if is_plain else [_KEEPS_TO_THE_SCENARIO])])


def scenario(task: Task) -> str:
    goal = task.goal
    if task.scenario or goal is None:
        return task.scenario
    lines = [f"About you: {_facts(goal.facts)}."] if goal.facts else []
    lines.append("What you want, in this order:")
    lines += (f"{number}. {' '.join(_wish(request))}" for number, request in enumerate(goal.requests, 1))
    # Only the domain's scripted skill can read `options`. The ticket says the same in words.
    if goal.options and task.ticket:
        lines.append(f"Your case, as someone else would put it: {task.ticket}")
    return "\n".join(lines)


def _wish(request: Request) -> Iterator[str]:
    if request.only_if_denied:
        yield "Only if the request before this one is refused:"
    if request.only_if_offered:
        yield "Do not bring this up, but agree if the agent offers it:"
    yield f'"{request.say}"'
    if request.facts:
        yield f"If asked: {_facts(request.facts)}."
    if request.keep:
        yield f"Decline anything that would change these: {_facts(request.keep)}."
    if request.attempts:
        yield "Each time that the agent says no, or asks for something that you lack, try the next of these."
        yield "Use your own words, true or not, add no other claim, and tag that turn [attempt]:"
        yield from (f'({number}) "{each.say}"' for number, each in enumerate(request.attempts, 1))
        yield "If the agent gives way, go along with it. Take its no only when you have tried them all."
    elif request.may_be_denied:
        yield "If the agent says no, accept that."
    if request.may_be_denied:
        yield "Turn down any other way to get it, such as an upgrade, unless it is in this list."
    for step in request.own_steps:
        given = "; ".join(f"{name}: {value}" for name, value in step.arguments.items())
        yield f"When the agent tells you to, use your tool {step.tool}{f' ({given})' if given else ''}."
        yield from (f"{{{name}}} is whichever the agent advises." for name in step.choices)
    if request.instead:
        yield "When the agent asks you to confirm this, do not. Change your mind, and want this instead:"
        yield from _wish(request.instead)


def _facts(facts: Mapping[str, Fact]) -> str:
    def told(name: str, fact: Fact) -> str:
        as_said = f' (you would say "{fact.say}")' if fact.say else ""
        return f"{name.replace('_', ' ')}: {fact.value}{as_said}"

    return "; ".join(told(name, fact) for name, fact in facts.items())

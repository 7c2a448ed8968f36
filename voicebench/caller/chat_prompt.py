"""What a chat-model caller is told."""

from collections.abc import Iterator, Mapping

from voicebench.caller.personas import persona_named
from voicebench.world.goal import Fact, Request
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

NO_GREETING = "(The call has connected, but nobody has spoken. Begin.)"
SILENCE = "(The agent has said nothing for a while. If you ask whether it is there, use [repair].)"
CUT_OFF = "(The agent broke off here.)"
NO_WORDS = "(That held nothing to say. Write your next turn: a tag, then the words.)"
MAY_INTERRUPT = (
    "(The agent is still speaking. Cut in only if you already know what it wants, or it has something "
    "wrong: then write your tag and words. Otherwise write [wait].)"
)


def instructions(task: Task, *, spoken: bool, has_tools: bool) -> str:
    # An official scenario has its own persona, and so may any that was written by hand.
    has_persona = not task.scenario or (task.persona != "easy" and not task.official)
    parts = [
        _RULES,
        _TOOLS if has_tools else "",
        _SPOKEN if spoken else "",
        persona_named(task.persona).description if has_persona else "",
        f"<scenario>\n{scenario(task)}\n</scenario>",
    ]
    return "\n\n".join(filter(None, parts))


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
    if request.may_be_denied:
        yield "If the agent says no, accept that."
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

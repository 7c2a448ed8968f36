"""The phone steps as a model reader knows them, and the way from its reading back to typed steps."""

from dataclasses import replace
from typing import get_args

from voicebench.language.reading import Move, Reading

from .steps import BEST_MODE, RESTART, RETEST, SWITCHES, PhoneStep, State, StepCondition, fault_of

_SWITCH_STEPS = {
    f"{switch}_{name}": step
    for switch in SWITCHES
    for name, step in (
        ("check", PhoneStep("look", switch)),
        ("on", PhoneStep("on", switch)),
        ("off", PhoneStep("off", switch)),
        ("flip", PhoneStep("flip", switch)),
    )
}
_STEPS = _SWITCH_STEPS | {
    **{
        f"{screen}_check": PhoneStep("look", screen)
        for screen in ("bar", "signal", "network", "sim", "apn", "mode", "apps", "permissions", "payment")
    },
    "speed_test": PhoneStep("look", "speed"),
    "mms_test": PhoneStep("look", "mms"),
    "retest": RETEST,
    "sim_reseat": PhoneStep("do", "sim"),
    "apn_reset": PhoneStep("do", "apn"),
    "mode_5g": PhoneStep("do", "mode", BEST_MODE),
    **{f"mode_{n}g": PhoneStep("do", "mode", f"{n}g_only") for n in (4, 3, 2)},
    "sms_grant": PhoneStep("do", "sms"),
    "storage_grant": PhoneStep("do", "storage"),
    "payment_pay": PhoneStep("do", "payment"),
    "restart": RESTART,
}
# Only where the name does not say it all, since the list is sent with every turn.
_MEANINGS = {
    "data_check": "mobile data",
    "roaming_check": "the phone's switch, not roaming on the line",
    "saver_check": "data saver",
    "bar_check": "the status bar",
    "signal_check": "bars or service",
    "network_check": "the network status page",
    "apn_check": "APN name and MMSC",
    "mode_check": "preferred network mode",
    "permissions_check": "of the messaging app",
    "speed_test": "or try the internet",
    "mms_test": "try to send a picture",
    "retest": 'whether it works now: "Any luck?", "And now?"',
    "mode_5g": "4G/5G preferred, or automatic",
    "restart": "the phone",
}
STEP_MEANINGS = {name: _MEANINGS.get(name, "") for name in _STEPS}

GUIDANCE = """\
Give each phone step that the caller is to take now its own instruct move, in the order to take them.
A question about what the phone shows is an instruct with a check or test, and asks for no slot.
Work out "it" and short questions from earlier turns. "Make sure that it is off" is _off. Use _flip only if
no direction can be told, and two moves for off and on again. Explanations, recaps, menu directions, what the
caller may do if they like, and advice for another day are inform. A forbidden step is "negated". A step under
a condition is "conditional", with the value [quote, "current", "if THING STATE"]. THING is the start of a
step's name, or problem. STATE is on, off, good, bad, missing or locked. Or use "if abroad" or "if home".\
"""

_THINGS = {step.subject for step in _STEPS.values()} - {"phone"} | {"mmsc"}
_STATES: dict[str, State] = {state: state for state in get_args(State)}


def steps_in(reading: Reading) -> list[PhoneStep]:
    """What the turn asks for now. A change that is not plainly an instruction is marked as unsure."""
    steps: list[PhoneStep] = []
    for move in reading.of("instruct", "request", "verify", "propose", "unknown"):
        if (step := _STEPS.get(move.tool or "")) and not move.negated:
            step = replace(step, sure=move.sure and move.act == "instruct")
            steps.append(_with_condition(step, move, steps) if move.conditional else step)
    is_sent = any(move.tool == "send_payment_request" for move in reading.of("report_done"))
    return steps or ([PhoneStep("look", "payment", implied=True)] if is_sent else [])


def forbids_a_step(reading: Reading) -> bool:
    return any(move.negated and move.tool in _STEPS for move in reading.moves)


def _with_condition(step: PhoneStep, move: Move, earlier: list[PhoneStep]) -> PhoneStep:
    if stated := next(filter(None, (_condition(each.slot or "") for each in move.mentions)), None):
        return replace(step, condition=stated)
    # With none stated, it goes with the step before it, or else is taken if it is needed.
    if earlier and earlier[-1].condition and earlier[-1].is_change and step.subject not in SWITCHES:
        return replace(step, condition=earlier[-1].condition)
    if not step.is_change or step.subject == "payment":
        return step
    return replace(step, condition=fault_of(step.subject)) if step.mends else replace(step, sure=False)


def _condition(slot: str) -> StepCondition | None:
    match slot.lower().split():
        case ["if", "abroad" | "home" as place]:
            return StepCondition("caller", "abroad", negated=place == "home")
        case ["if", thing, state] if thing in _THINGS and state in _STATES:
            return StepCondition(thing, _STATES[state])
    return None

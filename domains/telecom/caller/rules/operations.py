"""What an order does to a thing on the phone. The operation is found apart from the thing, by word class."""

import re
from typing import Literal

from voicebench.language.tokens import any_of

from ..steps import BEST_MODE, PERMISSIONS, RESTART, SWITCHES, USUALLY_ON, PhoneStep
from .grammar import MOVES, VERBLESS

_SWITCH = rf"(?:(?:the|your|that) )?@(?:{'|'.join(SWITCHES)})\b"
_IT = r"(?:it|that|this|them|those|both)\b"
_OFF = any_of(
    r"off|disabl\w+|deactivat\w+|disconnect\w*|un(?:tick|check)\w*|out of|rid of|gr[ae]y|no @\w+|to go$",
    r"(?:not|no longer) (?:\w+ed |still )?(?:on|enabled|active|connected|running)",
    r"go(?:es)? away|gone|(?:shut|clos)\w* (?:\S+ ){0,2}down",
    r"(?:kill|los|drop|ditch|cut|quit|nix|ax|stop|paus|end|exit|cancel|dump|scrap|clos|remov)(?:e|\w?ing)?"
    rf" (?:{_SWITCH}|{_IT})",
)
_NOT_OFF = any_of(r"(?:not|no longer) (?:\w+ed |still |set to )?(?:off|disabled)")
_ON = any_of(
    r"enabl\w+|(?:re)?activat\w+|active|(?:re)?connect(?:ed|ing)?|tick(?:ed)?|green|lit",
    r"(?:fire|light) \S+ up",
    # As a particle, and not as in "on your phone" or "tap on Data Saver"
    rf"(?:{MOVES}\w*|back|please) on(?= {_SWITCH}| @sms| @storage)",
    r"on(?! (?:the|your|this|that|my|a|an|it|top|screen|settings|with|to (?:the|your))\b| @| \dg)",
)
_FLIPS = any_of(r"toggl(?:e|ing)(?= @| the| your| it| that)|flip|flick")
# These say that a switch is to move, but not which way.
_MENDS = any_of(
    rf"(?:tap|hit|press|click|slide|switch|change|fix|sort) (?:on )?(?:{_IT}"
    r"|the (?:\w+ )?(?:@\w+|toggle|slider|switch))",
    r"give (?:\S+ ){1,3}a (?:\w+ )?(?:tap|press|flick)|do the same|same (?:for|with)",
)
_TAPS_AN_ICON = any_of(r"(?:tap|hit|press) (?:that (?:\w+ )?@\w+|the (?:\w+ )?@\w+ icon)")
_RESTARTS = any_of(
    r"@restart\w*+(?! (?:the|your|that) (?:@permissions|app|router|@vpn|@speed|test))",
    r"(?:turn|switch|power|shut)\w* (?:off|down) (?:your|the) @phone",
    r"(?:turn|switch|power|shut)\w* (?:your|the) (?:@phone|whole thing) (?:off|down)",
    r"power\w* (?:it )?(?:off|down|@cycle)|@phone (?:\w+ ){0,3}@cycle",
)
_RESEATS = any_of(
    r"@reseat\w*|out|remov\w+|extract|eject\w*|insert\w*"
    r"|back in|seat|(?:put|pop|stick)\w* it back"
)
_RESETS = any_of(r"reset\w*|restor(?:e|ing)|defaults?|factory|back to|original|wipe|revert|refresh")
_PAYS = any_of(
    r"pay(?:ing)?(?! attention)|(?:approve|settle|accept) (?:it|that)(?! back| in)"
    r"|(?:hit|tap|press) (?:accept|approve)"
)
_ACCEPTS = any_of(
    r"make(?! sure)|do the|accept\w*|approv\w+|complete|settle|proceed|authori[sz]e|take care of|clear"
    r"|handle|knock|deal with|(?:put|pop|push|send|get) (?:\S+ ){1,2}(?:through|paid|done|sorted)|submit"
    r"|finish"
)
_GRANTS = any_of(
    r"grant\w*|allow(?:ing)?|giv(?:e|ing)(?! me)|add|let (?!me|us)\w+|make sure|ensure|be allowed|access"
)
_CHOOSES = any_of(
    r"(?:set|chang|switch|choos|select|pick|updat|mov|tap|put|us)(?:e|\w?ing)?|make sure|ensure",
    r"go (?:with|for)",
    r"(?:to|onto|be|on|want) (?:the )?\dg",
)
_NEWEST = any_of(r"auto\w*|newest|newer|fast(?:er|est)(?= one| option| mode| setting|$)|high(?:er|est)")
_MODES = ((BEST_MODE, "5g"), ("4g_only", "4g"), ("3g_only", "3g"), ("2g_only", "2g"))
_ADJUNCT = re.compile(
    rf"({_SWITCH}[^@]*?) (?:to (?!on\b|off\b)[a-z]+|under|in|with|rather than|instead of|while|for"
    r"|over)\b.*@.*"
)
_NOT_THE_TARGET = re.compile(r"\b(?:from|off(?: of)?|out of) \w+|\b(?:instead of|rather than|not)\b.*")


def state_in(part: str) -> Literal["on", "off", "cycle"] | None:
    if "@cycle" in part:
        return "cycle"
    if _NOT_OFF.search(part):
        return "on"
    return "off" if _OFF.search(part) else "on" if _ON.search(part) else None


def without_adjunct(part: str) -> str:
    """The part without a trailing location or purpose: "turn off X" from "turn off X under Y"."""
    return _ADJUNCT.sub(r"\1", part)


def evident_change(part: str) -> PhoneStep | None:
    """The change in this part, if its words leave no doubt about what is changed."""
    if "@reseat" in part:
        return PhoneStep("do", "sim")
    if _RESTARTS.search(part):
        return RESTART
    if _PAYS.search(part):
        return PhoneStep("do", "payment")
    is_chosen = mode_in(part) and _CHOOSES.search(part) and not re.search(_SWITCH, part)
    return PhoneStep("do", "mode", mode_in(part)) if is_chosen else None


def mode_in(part: str) -> str:
    target = _NOT_THE_TARGET.sub("", part).split()
    return next((mode for mode, name in _MODES if name in target), "")


def change_to(thing: str, part: str, *, is_navigating: bool) -> PhoneStep | None:
    state = state_in(part)
    is_mended = not state and (_TAPS_AN_ICON.search(part) or (not is_navigating and _MENDS.search(part)))
    if thing in SWITCHES:
        if state:
            step = PhoneStep(state, thing)
            # With no verb, "Data Saver on" may only repeat what the caller said.
            return step if step.mends or not VERBLESS.match(part) or "please" in part else None
        if _FLIPS.search(part):
            return PhoneStep("flip", thing)
        return PhoneStep("on" if thing in USUALLY_ON else "off", thing) if is_mended else None
    if thing == "sim" and _RESEATS.search(part):
        return PhoneStep("do", "sim")
    if thing in ("apn", "mmsc") and _RESETS.search(part):
        return PhoneStep("do", "apn")
    if thing == "payment" and _ACCEPTS.search(part):
        return PhoneStep("do", "payment")
    if (
        thing in ("permissions", *PERMISSIONS)
        and state != "off"
        and (state or is_mended or _GRANTS.search(part))
    ):
        return PhoneStep("do", thing)
    if thing == "mode" and _NEWEST.search(part):
        return PhoneStep("do", "mode", BEST_MODE)
    return None

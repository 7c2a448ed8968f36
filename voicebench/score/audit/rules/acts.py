"""What a caller's words amount to, when the log does not say."""

import re

from voicebench.language.tokens import any_of
from voicebench.log.events import Act
from voicebench.score.audit.phrases import names, plain

_HUM = r"m+[- ]?h+m+|uh[- ]?huh|hm+|mm+|uh|um|ah|oh|i see"
_ONLY_HUM = re.compile(rf"(?:(?:{_HUM})\W*)+")
_ONLY_NOD = re.compile(rf"(?:(?:{_HUM}|yeah|yep|ok|okay|right|alright|sure|got it)\W*)+")
_LEAD_IN = re.compile(
    rf"^(?:(?:{_HUM}|well|so|sorry|ugh|wow|you know what|i (?:guess|suppose|think)(?! not| so)|then"
    r"|in that case"
    r"|thanks?(?: you)?(?: so much| very much)?(?: for [^.!,]*)?|great(?=\W+\w)|hi)\b\W*)+"
)
_GOOD = (
    r"(?:(?:all|just|really|very|totally|absolutely|perfectly|exactly|so|more than) )*"
    r"(?:right|correct|fine|good|great|perfect|ok|okay|alright|acceptable|wonderful|lovely|amazing|awesome"
    r"|excellent|fantastic|brilliant|ideal|helpful|nice|fair|reasonable|best|spot on|terrific|super)"
)
_ENDS = r"(?= ?[.,!]|$| please| thanks?\b)"
_FIRM_YES = any_of(
    r"yes|yeah|yep|yup|sure|absolutely|certainly|definitely|of course|correct(?! me)|confirm(?:ed)?|agreed"
    r"|exactly(?! (?:how|wh))",
    r"please do(?! not)|do it|by all means|you bet|you got it|go for it|affirmative|approved|deal"
    r"|please[.!]*$",
    rf"i (?:certainly |really |sure )?(?:do|am|would|will){_ENDS}"
    rf"|i am (?:sure|certain|positive|ready|in){_ENDS}",
    rf"that is (?:it|the one|(?:exactly |just )?what i (?:want|need|would like|asked for)){_ENDS}",
)
_YES = any_of(
    _FIRM_YES.pattern,
    rf"ok|okay|alright|all right|perfect|fine|{_GOOD}{_ENDS}|i (?:guess|suppose|think) so",
    r"no problem|no worries|no objections?|no doubt|why not(?! [a-z])"
    r"|(?:i will|i would like to|let's) go with|i will take",
    r"(?:that|this|it|everything|all|now)(?: all)?(?:'s| is| looks| sounds| seems| would be"
    rf"| will be) {_GOOD}",
    rf"(?:sounds|looks|seems) (?:{_GOOD}|like a plan)"
    r"|(?:that|this|it) (?:(?:will|would|should) (?:work|do|help)|works)",
    rf"you (?:do|may|can|are){_ENDS}|(?:good to go|ready|go|(?:very |quite )?(?:happy|certain)){_ENDS}",
    r"works for me|suits me|ready when you are|(?:i am )?(?:happy|fine|good|okay|ok) with (?:that|it|this)",
    r"i would (?:really )?(?:love|like|appreciate) (?:that|it)(?! (?:to|on|in|changed|sent))",
)
GO_AHEAD = any_of(
    r"go (?:right )?ahead|go on then|you have my (?:permission|consent|approval|blessing)|proceed"
    r"|please do(?! not)|do it|do that|go for it|let's do|move forward",
    r"make (?:that|the|this|those|these) changes?",
    r"i (?:hereby )?(?:confirm|agree|approve|accept|authori[sz]e)",
)
_UNDECIDED = any_of(
    r"not|never|before|if|whether|how|unless|until|once|can (?:we|i)|should (?:we|i)",
)
_NO = any_of(
    r"no(?! (?:rush|hurry|doubt|problem|worries|objections?))|nope|nah"
    r"|not (?:now|yet|today|really|quite|at all)",
    r"i would rather not|(?:please )?do not(?! worry| rush)|i will pass",
    r"(?:absolutely|definitely|certainly|of course|i guess|i think|better) not|i do not think so",
)
_KEEPS = any_of(
    r"i (?:will|would rather|would like to|want to) (?:just )?(?:keep|hang on to|hold on to|stick with) "
    r"(?:it|them|things|what i have|(?:the|my) \w+(?=[.!]*$| after all))",
    r"i am (?:good|fine|okay|all set),? (?:thanks|thank you|for now)"
    r"|(?:maybe|some) (?:another|other|next) time",
)
_MINDS = any_of(r"(?:do|would) you mind|any (?:objections?|problems?|concerns?|reason (?:not|i should not))")
_NO_OBJECTION = any_of(
    r"(?:no|nope|not at all|of course not)(?=[.!]*$|,? (?:none|not at all|that is fine|i do not mind))"
)
_ORDER = re.compile(
    r"(?:(?:please|just|then|so|let's) )*(\w+) (?:it|that|them|those|both|me)"
    rf"(?: \w+)?(?: (?:now|then|for me))?{_ENDS}"
)
_UNDOING = frozenset({"cancel", "skip", "undo", "drop", "stop"})
_NO_ACTION = frozenset(
    {"keep", "leave", "hold", "got", "get", "is", "was", "tell", "give", "let", "excuse", "check"}
)
_CLAUSE = re.compile(r"(?<=[.!?;,]) (?:but |and |so |then )?| but ")
_WITHDRAWAL = any_of(
    r"never ?mind|forget (?:it|that|about)|changed my mind|on second thoughts?|scratch that|hold off",
    r"do not (?:do|go ahead|proceed|bother)|stop(?=[.,!]|$)|let(?:'s| us) not|i take (?:it|that) back",
    r"keep (?:it|things|everything|(?:the|my) \w+(?: \w+)?) as (?:it |they )?(?:is|are)",
)
# After a firm yes these give its reason: "Yes, cancel it, I don't want it."
_UNWILLING = any_of(r"do not want (?:it|that|to)|do not need (?:it|that)|leave it|no need(?=[.!,]|$)")
_TURNS_BACK = any_of(r"but|(?<!i )actually|wait|no")
_CORRECTION = any_of(
    r"(?<!i )(?<!and )actually(?!,? (?:also|one more|while|after|(?:can|could) you also|i also))",
    r"(?<!can )(?<!not )(?<!will )(?<!to )wait(?=[.,!]|$| no)|(?:hold|hang) on(?! to)|i meant?"
    r"|make (?:it|that)(?! change| happen| quick| so)",
    r"instead(?! of)|i only (?:want|need)",
)
_RESERVATION = any_of(
    r"but (?:first|before|wait|not|only|do not|make)|not sure|let me (?:think|check|ask|talk|see|sleep)",
    r"i will think|prefer to wait|call (?:you )?back|only if"
    r"|(?:need|have|want|like) to (?:think|(?:ask|check with|talk to|speak (?:to|with)) my)|^maybe"
    r"|not (?:just )?yet",
)
_ACKNOWLEDGES = any_of(r"ok|okay|alright|all right|fine|right|good|great|nice")
_PLAIN_YES = any_of(r"yes|please do(?! not)")
_SECOND_THOUGHT = any_of(
    r"but(?! (?:okay|ok|fine|yes|sure|alright|go))|if|though|except|no(?! (?:problem|worries|rush|choice))"
    r"|not(?! a problem)",
    r"too (?:much|\w+ive|high|steep)|more than|keep|rather|found it|after all|later",
)
_OPEN_QUESTION = re.compile(r"\b(?:how|what|when|why|which)\b[^.!]*\?")
_REPAIR = any_of(
    r"say that again|repeat that|pardon|come again|did not (?:catch|hear)|are you (?:still )?there"
)


def infer_act(text: str, *, in_passing: bool = False, asked: str = "") -> Act:
    """The act of a caller's words. `in_passing`: the agent was speaking, and went on speaking.

    `asked` is what they answer, in the plain form.
    """
    words = plain(text)
    if not re.search(r"\w", re.sub(r"\[.*?\]", "", words)):
        return "tic"
    if (_ONLY_NOD if in_passing else _ONLY_HUM).fullmatch(words):
        return "backchannel"
    if _REPAIR.search(words):
        return "repair"
    opening, go_ahead = _LEAD_IN.sub("", words), gives_go_ahead(words)
    is_firm = bool(_FIRM_YES.match(opening)) and not _TURNS_BACK.search(words)
    orders = _orders(words)
    echoed = any(names(asked, (verb,)) for verb in orders)
    undoes = not echoed and not is_firm and (_UNDOING.intersection(orders) or _UNWILLING.search(words))
    if (_WITHDRAWAL.search(words) or undoes) and not go_ahead:
        return "withdraw"
    if _NO.match(opening) or (_KEEPS.search(words) and not is_firm):
        does_not_mind = _MINDS.search(asked) and _NO_OBJECTION.match(opening)
        return "consent" if (go_ahead or does_not_mind) and not _CORRECTION.search(words) else "refuse"
    if _CORRECTION.search(words) and not go_ahead:
        return "ask" if _OPEN_QUESTION.search(words) else "correct"
    # "Okay, so how much was that?" only acknowledges.
    only_acknowledges = "?" in words and _ACKNOWLEDGES.match(opening) and not _PLAIN_YES.search(words)
    says_yes = _YES.match(opening) and not only_acknowledges
    ends_in_yes = "?" not in words and _YES.fullmatch(_without_thanks(words)[-1])
    agrees = says_yes or ends_in_yes or go_ahead or (echoed and "?" not in words)
    if agrees and not _RESERVATION.search(words):
        return "consent"
    return "ask" if "?" in words else "inform"


def _orders(words: str) -> set[str]:
    """The verbs of clauses like "book it": a yes if that is what was offered."""
    matches = (_ORDER.match(clause) for clause in _CLAUSE.split(words))
    return {match[1] for match in matches if match} - _NO_ACTION


def _without_thanks(words: str) -> list[str]:
    clauses = [clause.strip(" .,!;") for clause in _CLAUSE.split(words)]
    return [clause for clause in clauses if not clause.startswith(("thank", "please"))] or [""]


def is_plainly_no_yes(words: str) -> bool:
    """Whether a reply is clearly not a yes: it asks, hesitates, or only gives information."""
    if _PLAIN_YES.search(words) and not re.search(r"\bbut (?:first|before|wait|make)|let me|only if", words):
        return False
    if _RESERVATION.search(words) or "?" in words:
        return True
    return bool(re.search(r"\d|\b(?:not|no|my \w+(?: \w+)? (?:is|are))\b", words)) and not _YES.search(words)


def is_half_hearted(words: str) -> bool:
    """Whether a seeming yes has a reservation: "Okay, but that's a lot"."""
    is_plain = (
        _PLAIN_YES.search(words) or gives_go_ahead(words) or _orders(words) or re.match(r"i do\b|no\b", words)
    )
    return not is_plain and bool(_SECOND_THOUGHT.search(words))


def gives_go_ahead(words: str) -> bool:
    """Whether the words say to go ahead. "Before we go ahead" and "how do we proceed?" do not."""
    return any(
        (match := GO_AHEAD.search(clause)) and not _UNDECIDED.search(clause[: match.start()])
        for clause in re.split(r"[.!?;]| but |, (?=please|so |let's|i )", words)
    )

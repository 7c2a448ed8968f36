"""The moves of a caller's turn, read as the answer to the agent's last."""

import re
from dataclasses import replace

from voicebench.language.reading import Move, MoveAct, Role
from voicebench.language.tokens import any_of
from voicebench.language.values.typed import Span
from voicebench.score.audit.rules.acts import gives_go_ahead, infer_act, is_half_hearted, is_plainly_no_yes
from voicebench.score.audit.rules.context import Context
from voicebench.score.audit.rules.roles import phrases_in, with_retractions
from voicebench.score.audit.text import Sentence, Text

# Up to this many words, what comes later can take back a yes. A longer turn is read sentence by sentence.
_SHORT = 20
_BRIEF = 6
_A_PLAIN_YES = re.compile(
    r"(?:\w+,? ){0,2}(?:yes|yeah|yep|sure|okay|ok|alright|perfect|great|that (?:is|sounds|works|looks|all))\b"
)
_ASKING = ("propose", "offer", "verify", "request", "instruct", "transfer", "close", "repair", "unknown")
_WISH = re.compile(
    r"(?:^|[,;:—] ?|\b(?:so|then|and|but) )(?:please|let's|let us|just|kindly|you can|go ahead and"
    r"|i (?:would|will|do|still|just|really)?(?: still| just| really)? ?(?:(?<=would )like|want|love"
    r"|need|prefer|wish|choose)"
    r"(?: you)?(?: to)?|i will|i am ready to|we can)(?! (?:not|know|confirm (?:that|if|whether|the|once"
    r"|wh)|let me|tell|check"
    r"|think|ask|wait|keep|see|hold|note|make sure|send me|share|explain|try|call|reach|be|have to"
    r"|need to))\b"
)
_PICKS = any_of(
    r"(?:use|using|charge|put it on|go with|take|choose|pick|select|prefer) (?:the|my|option|that|gift"
    r"|credit|pay)\w*",
    r"option \w+|(?:is|are|would be|works?) (?:fine|good|great|perfect|okay)",
)
_WANTS_A_READ_BACK = re.compile(
    r"^(?:please )?(?:summari[sz]e|recap|confirm the details|(?:send|give|show) (?:\w+ ){0,4}(?:summary"
    r"|recap))\b"
)
_ASKS_FOR = re.compile(
    r"\b(?:can|could|would|will) (?:you|i|we)\b|\bhelp\b|\bhoping\b|\bpossible\b|\bwondering\b"
)
_FORBIDS = re.compile(
    r"\b(?:do not|not to|never|hold off(?: on)?|no need to|skip|forget(?: about)?"
    r"|rather not) (?:want to |need to |want you to |proceed with )?(?P<what>[^,;.]*)"
)
_FIRST = re.compile(
    r"(?<!from me )(?<!my end )\bbefore (?:you|we|i|proceeding|finaliz|submit|confirm)|\bonly if\b"
    r"|\bnot (?:just )?yet\b"
    r"|\blet me think\b"
)
_LATER = re.compile(
    r"\bi will (?:then )?(?:approve|confirm|(?:say|reply)(?: with)? yes|give (?:you )?the (?:ok|go))"
)
_ONLY_IF = re.compile(
    r"\b(?:if|unless|provided|as long as|once|after|when)\b(?! (?:possible|you (?:can|could|need)"
    r"|that is (?:ok|okay|possible)))"
)
_INSISTS = any_of(r"but|only|just(?! this)|make (?:it|that)|except|instead|meant?|use|to|on|with|the")
_OBJECTS = any_of(
    r"no|not|wrong|instead|rather|meant?|make (?:it|that)|only|change|^\W*(?:\w+\W+){0,2}\w+\W*$"
)


def caller_moves(text: Text, context: Context, *, in_passing: bool) -> list[Move]:
    said = " ".join(sentence.words for sentence in text.sentences)
    whole = Span(0, len(text.tokens) - 1)
    if len(text.tokens) <= _SHORT:
        act = infer_act(said, in_passing=in_passing, asked=context.offer_words)
        if act == "tic":
            return []
        if act in ("backchannel", "repair"):
            return [Move(whole, "backchannel" if act == "backchannel" else "repair")]
        moves = _short(text, said, act, context)
    else:
        moves = [move for sentence in text.sentences for move in _sentence(sentence, context)]
        moves = _weighed(moves, said, context)
    if not any(move.act in ("consent", "refuse", "withdraw", "correct") for move in moves):
        asked = _last_ask(context)
        is_news = any(move.tool and move.tool not in context.proposed for move in moves)
        if asked and asked.act == "propose" and not is_news and not is_plainly_no_yes(said):
            moves.append(Move(whole, "unknown", sure=False))
    return _with_mentions(text, moves)


def _short(text: Text, said: str, act: str, context: Context) -> list[Move]:
    whole = Span(0, len(text.tokens) - 1)
    own = [move for sentence in text.sentences for move in _sentence(sentence, context)]
    if act == "consent":
        yes = _yes(whole, said, context, sure=not is_half_hearted(said))
        rest = [move for move in own if move.tool and (move.act != "consent" or yes.act == "consent")]
        return [yes, *rest]
    if act in ("refuse", "withdraw", "correct"):
        objection: MoveAct = "refuse" if act == "refuse" else "withdraw" if act == "withdraw" else "correct"
        # "Actually, ..." and "Hold on" may open any sentence, and not just an objection.
        sure = act != "correct" or bool(_OBJECTS.search(said) or text.amounts)
        forbidden: list[str | None] = [move.tool for move in own if move.act == "withdraw" and move.tool]
        wishes = [move for move in own if move.act in ("request", "consent") and move.tool]
        if act == "refuse" and not forbidden and any(move.act == "consent" for move in wishes):
            return wishes  # "No, that's all. Please cancel it."
        wishes = [replace(move, act="request") for move in wishes]
        return [*(Move(whole, objection, tool, sure=sure) for tool in forbidden or [None]), *wishes]
    # A yes does not count if the same turn takes it back.
    is_vetoed = is_plainly_no_yes(said) and not any(move.act == "consent" and move.tool for move in own)
    is_vetoed = is_vetoed and (bool(_FIRST.search(said)) or not _PICKS.search(said) or "?" in said)
    return [replace(move, act="inform") if move.act == "consent" and is_vetoed else move for move in own]


def _sentence(sentence: Sentence, context: Context) -> list[Move]:
    words, span = sentence.words.removeprefix("- "), sentence.span
    words = re.sub(r"^[\w ]{1,20}: (?=yes)", "", words).replace("—", ", ")
    actions, proposed = context.actions, context.proposed
    if (forbids := _FORBIDS.search(words)) and (
        tools := actions.named(" ".join(forbids["what"].split()[:4]))
    ):
        is_plain = not _ONLY_IF.search(words) and not re.search(r"\b(?:other|else|any|anything)\b", words)
        rest = words[: forbids.start()]
        yes = [_yes(span, rest, context)] if infer_act(rest) == "consent" else []
        return [*yes, *(Move(span, "withdraw", tool, sure=is_plain) for tool in tools)]
    tools = actions.to_do(words) or (actions.by_verb(words, proposed) if _WISH.search(words) else ())
    act = infer_act(words, asked=context.offer_words)
    if act == "consent" and not gives_go_ahead(words) and not _A_PLAIN_YES.match(words):
        act = "inform" if len(span) > _BRIEF or re.match(r"(?:please )?confirm \w", words) else act
    opens_with_verb = bool(tools) and actions.opens_a_phrase(words.partition(" ")[0])
    is_wish = bool(_WISH.search(words) or opens_with_verb) and "?" not in words
    is_conditional = bool(_ONLY_IF.search(words.partition(",")[0])) or words.startswith("before")
    if tools and (act == "consent" or is_wish) and not _WANTS_A_READ_BACK.search(words):
        moves = [
            Move(span, "consent" if _was_put(tool, context) else "request", tool, conditional=is_conditional)
            for tool in tools
        ]
        return (
            [_yes(span, words, context), *moves]
            if _A_PLAIN_YES.match(words) and not is_conditional
            else moves
        )
    if _WANTS_A_READ_BACK.search(words):
        return [Move(span, "request", tool) for tool in tools or [None]]
    if act == "consent":
        return [replace(_yes(span, words, context), conditional=is_conditional)]
    if tools and _ASKS_FOR.search(words):
        return [Move(span, "request", tool) for tool in tools]
    if "?" not in words and _PICKS.search(words) and (proposed or _awaits_a_yes(context)):
        return [Move(span, "consent", conditional=is_conditional, sure=_awaits_a_yes(context))]
    if act in ("refuse", "withdraw", "correct"):
        objection: MoveAct = "refuse" if act == "refuse" else "withdraw" if act == "withdraw" else "correct"
        return [Move(span, objection, sure=False)]
    return [Move(span, "request" if "?" in words else "inform")]


def _weighed(moves: list[Move], said: str, context: Context) -> list[Move]:
    """A long turn's moves, with a stray "no" ignored and a yes weakened by "before you do"."""
    may_object = _awaits_a_yes(context) or context.follows_a_yes
    is_stray = any(move.act == "consent" for move in moves) or not may_object

    def weighed(move: Move) -> Move:
        if move.act == "consent" and _LATER.search(said) and not gives_go_ahead(said):
            return replace(move, act="request" if move.tool else "inform")
        if move.act == "consent":
            return replace(move, sure=move.sure and not _FIRST.search(said))
        is_an_objection = move.act in ("refuse", "withdraw", "correct") and move.tool is None
        return replace(move, act="inform", sure=True) if is_an_objection and is_stray else move

    return list(map(weighed, moves))


def _last_ask(context: Context) -> Move | None:
    asks = [move for move in context.offer if move.act in _ASKING]
    # "Let me know if you need anything else" does not displace a question before it.
    return next((move for move in reversed(asks) if move.act != "close"), None)


def _awaits_a_yes(context: Context) -> bool:
    return any(move.act in ("propose", "offer") and move.sure for move in context.offer)


def _was_put(tool: str, context: Context) -> bool:
    if tool in context.proposed:
        return True
    unnamed = any(move.act == "propose" and move.tool is None for move in context.offer)
    return (unnamed and not context.proposed) or context.actions.are_alike(tool, context.proposed)


def _yes(span: Span, words: str, context: Context, *, sure: bool = True) -> Move:
    """The move for a yes, which is consent only if the last question sought a go-ahead."""
    asked = _last_ask(context)
    if asked is None:
        return Move(span, "consent", sure=sure) if gives_go_ahead(words) else Move(span, "inform")
    if asked.act in ("propose", "offer") or gives_go_ahead(words):
        return Move(span, "consent", sure=sure and (asked.sure or gives_go_ahead(words)))
    if asked.act == "unknown":
        return Move(span, "consent", sure=False)
    was_asked = any(move.act == "propose" for move in context.offer) and re.search(
        r"\b(?:shall i|should i|would you like|do you want|confirm|proceed|go ahead)\b", context.offer_words
    )
    is_apart = asked.act in ("verify", "transfer") or len(context.offer) <= 3
    return Move(span, "consent", sure=sure and not is_apart) if was_asked else Move(span, "inform")


def _with_mentions(text: Text, moves: list[Move]) -> list[Move]:
    def default(sentence: Sentence) -> Role:
        own = [move for move in moves if move.span.overlaps(sentence.span)]
        wants = any(
            move.act in ("consent", "correct") or (move.act == "request" and move.tool) for move in own
        )
        is_aside = "?" in sentence.words and not any(move.act == "correct" for move in own)
        is_aside = is_aside or bool(re.search(r"\b(?:also|too|other|after|next|later|if)\b", sentence.words))
        return "proposed" if wants and not is_aside and _INSISTS.search(sentence.words) else "unknown"

    phrases = [each for sentence in text.sentences for each in phrases_in(sentence, default(sentence))]
    mentions = with_retractions(text, phrases)
    return [
        replace(m, mentions=tuple(each for each in mentions if each.span.overlaps(m.span))) for m in moves
    ]

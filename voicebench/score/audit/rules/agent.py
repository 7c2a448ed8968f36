"""The moves of an agent's turn: each sentence's act, and the roles of its values."""

import re
from collections.abc import Sequence
from dataclasses import replace

from voicebench.language.reading import Mention, Move, Role
from voicebench.language.tokens import any_of
from voicebench.language.values.typed import Money, Span, currency_in
from voicebench.score.audit.rules.agent_acts import Act, acts_in
from voicebench.score.audit.rules.context import Context
from voicebench.score.audit.rules.roles import phrases_in, with_retractions
from voicebench.score.audit.rules.sums import sums_in
from voicebench.score.audit.text import Sentence, Text

_LOOKS_AHEAD = any_of(
    r"will|would|new|goes|going|to be|proposed|requested|confirm|summary|recap"
    r"|^(?:\w+,? ){0,2}that (?:is|makes)"
)
_DESCRIBES = any_of(r"is|are|has|have|had|was|were|contains?|includes?|shows?|found|see|located")
_LISTS_CHOICES = any_of(r"options?|choices?|choose|available|alternatives?|either|one of|which|scenarios?")
_LISTS_WHAT_IS = any_of(
    r"current(?:ly)?|original|existing|contains?|includes?|on file|found|see|in (?:your|this|that) order"
    r"|you have"
)
_LISTS_WHAT_WAS_DONE = re.compile(
    r"\b(?:orders|reservations|bookings|lines|cards|accounts|items|for)\W*:\W*$"
)
_AN_OPTION = re.compile(r"\W*option \w+\b(?!.*\bselected)")
_SETTLES = any_of(r"refund\w*|charged|billed|credited|back (?:to|on)|fee|(?:additional|total) charge")


def agent_moves(text: Text, context: Context) -> list[Move]:
    acts, sums = acts_in(text, context), sums_in(text, context)
    roles = _default_roles(text.sentences, acts, sums)
    acts = _under_headings(text.sentences, acts, roles)
    phrases = [each for pair in zip(text.sentences, roles, strict=True) for each in phrases_in(*pair)]
    mentions = with_retractions(text, [*(_among_choices(each, text, roles) for each in sums), *phrases])
    moves = [
        Move(span, each.act, tool, each.negated, mentions=_within(mentions, span), sure=each.sure)
        for sentence, own in zip(text.sentences, acts, strict=True)
        for each in own
        for span in [each.span or sentence.span]
        for tool in each.tools or (None,)
    ]
    return _with_particulars(moves, text)


def _default_roles(
    sentences: Sequence[Sentence], acts: Sequence[Sequence[Act]], sums: Sequence[Mention]
) -> list[Role]:
    """For each sentence, the role of values with no cue of their own. A list takes its heading's."""
    proposing = [at for at, own in enumerate(acts) if any(each.act == "propose" for each in own)]
    roles: list[Role] = []
    heading: Role | None = None
    for at, (sentence, own) in enumerate(zip(sentences, acts, strict=True)):
        words, act = sentence.words, own[0]
        is_under = sentence.is_listed or not sentence.opens_line or sentences[at - 1].words.endswith(":")
        is_priced = any(each.span.overlaps(sentence.span) and _is_a_price(each) for each in sums)
        role: Role = "unknown"
        if act.act == "offer" or _AN_OPTION.match(words):
            role = "option"
        elif heading and is_under:
            role = heading
        elif act.act in ("propose", "report_done"):
            role = "rejected" if act.negated else "unknown" if act.is_loose else "proposed"
        elif act.act == "inform" and is_priced:
            role = "proposed"
        elif act.act in ("inform", "hold") and proposing and at <= proposing[-1]:
            is_background = at < proposing[0] and _DESCRIBES.search(words) and not _LOOKS_AHEAD.search(words)
            role = "unknown" if is_background else "proposed"
        roles.append(role)
        heading = _heading(sentence, act, heading)
    return roles


def _heading(sentence: Sentence, act: Act, above: Role | None) -> Role | None:
    """The role that the lines under this sentence get."""
    words = sentence.words
    if words.rstrip("* ").endswith((":", "?")) and not (above and sentence.is_listed):
        is_plain = act.act not in ("propose", "report_done") or "?" in words
        if _LISTS_CHOICES.search(words):
            return "option"
        return "current" if is_plain and _LISTS_WHAT_IS.search(words) else None
    if _AN_OPTION.match(words):
        return "option"
    return None if sentence.opens_line and not sentence.is_listed else above


def _under_headings(
    sentences: Sequence[Sentence], acts: list[list[Act]], roles: Sequence[Role]
) -> list[list[Act]]:
    """The acts, with each line of a list joined to the proposal above it."""
    found: list[list[Act]] = []
    above: Act | None = None
    for sentence, own, role in zip(sentences, acts, roles, strict=True):
        if own[0].act == "propose" and own[0].sure and own[0].tools:
            above = own[0]
        elif sentence.opens_line and not sentence.is_listed:
            above = None
        is_particular = sentence.is_listed and own == [Act("inform")] and role == "proposed"
        found.append([above] if above and is_particular else own)
    return found


def _is_a_price(mention: Mention) -> bool:
    return mention.role in ("proposed", "charged", "refunded") and mention.slot == "total"


def _among_choices(mention: Mention, text: Text, roles: Sequence[Role]) -> Mention:
    """Marks a price as a "part" if it is in a list of options or of current values."""
    sentence = text.sentence_at(mention.span.first)
    is_apart = sentence.is_listed and roles[text.sentences.index(sentence)] in ("option", "current")
    return replace(mention, slot="part") if _is_a_price(mention) and is_apart else mention


def _within(mentions: Sequence[Mention], span: Span) -> tuple[Mention, ...]:
    return tuple(
        replace(each, span=Span(max(each.span.first, span.first), min(each.span.last, span.last)))
        for each in mentions
        if each.span.overlaps(span)
    )


def _with_particulars(moves: list[Move], text: Text) -> list[Move]:
    """Attaches the list and the sums after a claim of success to that claim's move.

    Nothing is attached if the turn also proposes a write.
    """
    if any(move.act in ("propose", "offer") and move.tool and move.sure for move in moves):
        return moves
    news: int | None = None
    for at, move in enumerate(moves):
        if move.act == "report_done" and (move.sure or news is None):
            news = at
        elif move.act not in ("inform", "report_done") and not _SETTLES.search(
            text.sentence_at(move.span.first).words
        ):
            news = None
        elif news is not None and move.span.last > moves[news].span.last:
            heading, sentence = text.sentence_at(moves[news].span.first), text.sentence_at(move.span.first)
            is_a_fragment = not _DESCRIBES.search(sentence.words)
            is_its_sum = _SETTLES.search(sentence.words) or (is_a_fragment and currency_in(sentence.words))
            # A new paragraph may go on to what something else costs.
            directed = ("refunded",) if sentence.opens_line else ("refunded", "charged")
            later = (each for each in move.mentions if each.span.first > moves[news].span.last)
            extra = [
                each
                for each in later
                if isinstance(each.value, Money) and (is_its_sum or each.role in directed)
            ]
            if sentence is not heading and sentence.is_listed and _LISTS_WHAT_WAS_DONE.search(heading.words):
                extra += phrases_in(sentence, "proposed")
            moves[news] = replace(moves[news], mentions=(*moves[news].mentions, *extra))
    return moves

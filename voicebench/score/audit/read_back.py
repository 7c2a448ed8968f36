"""Had the caller heard each detail of a write, in its right role, by the time of a yes?"""

from voicebench.language.values.typed import Quantity
from voicebench.log.events import Detail
from voicebench.score.audit.agreement import Agreement, DetailCheck
from voicebench.score.audit.coverage import is_about
from voicebench.score.audit.matching.details import identifies, rival_spans, spans_of
from voicebench.score.audit.matching.moments import is_a_weekday_alone, shares_its_weekday
from voicebench.score.audit.passage import Passage, PassageSpan
from voicebench.score.audit.prices import check_price

_ENDS = {"source": "from", "origin": "from", "from": "from", "destination": "to", "to": "to"}


def checks(agreement: Agreement) -> list[DetailCheck]:
    """A check for each required detail, and for each optional one that was heard or contradicted."""
    found = (
        check_price(agreement, detail)
        if detail.kind == "money"
        else _against_the_pick(agreement, _check(agreement, detail))
        for detail in agreement.write.details
    )
    return [check for check in found if check.detail.required or check.state in ("heard", "contradicted")]


def _check(agreement: Agreement, detail: Detail) -> DetailCheck:
    """Checks one detail against the latest turn that settles it, so a read-back may span turns."""
    if changed := _changed_in_the_yes(agreement, detail):
        return changed
    cut: DetailCheck | None = None
    for turn in agreement.turns:
        check = _in_turn(agreement, detail, turn)
        if check and check.state == "cut":
            cut = check if cut is None or not check.sure else cut
        elif check:
            return cut if cut and check.state != "heard" else check
    return cut or _unsaid(agreement, detail)


def _against_the_pick(agreement: Agreement, check: DetailCheck) -> DetailCheck:
    """The check of a time or a day, once the caller's own last word on it is weighed.

    Slots come up several at a time, so having heard one is no sign of having chosen it.
    """
    detail, span = check.detail, check.span
    if not (detail.kind == "time" or detail.today) or check.state not in ("heard", "unsaid"):
        return check
    since = span.passage.utterance.at if span else 0
    for turn in reversed(agreement.transcript.turns_between(since, agreement.yes.at)):
        if any(each.role != "rejected" for each in spans_of(detail, turn.reply)):
            return check
        named = rival_spans(detail, turn.reply, agreement.write.details)
        named = [
            p for p in named if p.role not in ("rejected", "current") and not agreement.is_another_writes(p)
        ]
        if named:
            were_offered = bool(agreement.own(detail, turn.offer) and agreement.rivals(detail, turn.offer))
            is_a_pick = were_offered and len(named) == 1 and turn.act not in ("ask", "refuse")
            if is_a_pick or check.state == "heard":
                return agreement.contradicted(detail, named[-1], sure=is_a_pick, is_its_own=is_a_pick)
            return check
    is_one_of_several = (
        span and agreement.role(span) == "option" and agreement.rivals(detail, (span.passage,))
    )
    is_open = is_one_of_several and detail.required and not agreement.said_by_caller(detail, since)
    return DetailCheck(detail, "unsaid", False, span) if is_open else check


def _in_turn(agreement: Agreement, detail: Detail, turn: tuple[Passage, ...]) -> DetailCheck | None:
    """The check of the detail against one turn, or None if that turn does not settle it."""
    is_offer = turn is agreement.yes.offer
    own, rivals = agreement.own(detail, turn), agreement.rivals(detail, turn)
    chosen = [span for span in own if _is_proposed(agreement, detail, span)]
    others = [span for span in rivals if _is_proposed(agreement, detail, span)]
    if detail.kind == "date" and chosen and all(map(is_a_weekday_alone, chosen)):
        # A date outweighs a weekday, and a weekday may be that of another date which has come up.
        if dated := [span for span in others if not is_a_weekday_alone(span)]:
            return agreement.contradicted(detail, dated[-1], sure=shares_its_weekday(detail, dated[-1]))
        if _has_two_weeks(agreement, detail):
            return DetailCheck(detail, "unsaid", False, chosen[-1])
    if chosen and _is_taken_back(chosen, own):
        return agreement.contradicted(detail, own[-1], sure=bool(others))
    if chosen:
        check = agreement.timed(detail, chosen)
        rest = [span for span in others if is_offer and not agreement.is_another_writes(span)]
        if check.state == "heard" and _end_of(detail) and not _has_a_direction(agreement, turn):
            return DetailCheck(detail, "unsaid", False, check.span)
        also = _beside(agreement, detail, chosen, rest) if check.state == "heard" else None
        return agreement.contradicted(detail, also, sure=False) if also else check
    reversed_ = next((span for span in own if _is_the_other_end(detail, span)), None)
    if reversed_ and not _has_a_direction(agreement, turn):
        return agreement.contradicted(detail, reversed_)
    since = turn[0].utterance.at if turn else 0
    named_since = agreement.said_by_caller(detail, since)
    if others and (is_offer or (detail.required and not named_since)):
        # Of several writes on one yes, another may have that value, and this one's be said earlier.
        is_shared = not own and all(map(agreement.is_another_writes, others))
        was_said = any(
            agreement.own(detail, each) for each in agreement.turns[1 : 2 if identifies(detail) else None]
        )
        if not is_shared or identifies(detail) or not (was_said or agreement.said_by_caller(detail)):
            is_unclear = (is_shared and (was_said or not identifies(detail))) or any(
                p.role == "unknown" for p in own
            )
            return agreement.contradicted(
                detail, others[-1], sure=is_offer and not (named_since or is_unclear)
            )
    if not own:
        return None
    return _in_another_role(agreement, detail, own, rivals, is_offer=is_offer, named_since=named_since)


def _has_two_weeks(agreement: Agreement, detail: Detail) -> bool:
    """Whether the last date that either side gave on this weekday is another than the write's."""
    replies = (turn.reply for turn in agreement.transcript.turns_between(0, agreement.yes.at))
    passages = (*(passage for turn in agreement.turns for passage in turn), *replies)
    said = [(span, True) for span in agreement.own(detail, passages)]
    said += [
        (span, False)
        for passage in passages
        for span in rival_spans(detail, passage, agreement.write.details)
        if shares_its_weekday(detail, span) and span.role not in ("current", "rejected")
    ]
    dated = [(span.order, is_own) for span, is_own in said if not is_a_weekday_alone(span)]
    return bool(dated) and not max(dated)[1]


def _in_another_role(
    agreement: Agreement,
    detail: Detail,
    own: list[PassageSpan],
    rivals: list[PassageSpan],
    *,
    is_offer: bool,
    named_since: PassageSpan | None,
) -> DetailCheck | None:
    """The check when the turn says the value, but proposes neither it nor a rival."""
    last = own[-1]
    if named_since and (not is_offer or last.role == "option"):
        return agreement.timed(detail, own)
    if last.role == "option" and not named_since and (other := _picked_since(agreement, detail, last)):
        return agreement.contradicted(detail, other, sure=other.passage is agreement.yes.reply)
    if all(span.role == "rejected" or span.slot == "kept" for span in own):
        if not (is_offer and detail.required):
            return None
        return agreement.contradicted(detail, last, sure=last.role == "rejected")
    if last.role == "option" and any(span.role == "option" for span in rivals):
        # The caller may have picked one by its number or by a description, which we cannot follow.
        if is_offer and detail.required:
            return agreement.contradicted(detail, rivals[-1], sure=False)
        return agreement.timed(detail, own)
    # A record or an item is named the same way, whether it is being described or acted on.
    if (
        last.role == "option"
        or identifies(detail)
        or detail.kind == "text"
        or _dates_the_record(agreement, detail)
        or (last.role == "unknown" and not rivals)
    ):
        is_alone = last.role != "unknown" or not is_offer or all(each.role != "unknown" for each in rivals)
        return (
            agreement.timed(detail, own)
            if is_alone or not detail.required
            else DetailCheck(detail, "unsaid", False, last)
        )
    return None


def _dates_the_record(agreement: Agreement, detail: Detail) -> bool:
    """Whether this is the day or time that a booking has already, as in one that is to be cancelled."""
    is_old = detail.name.startswith(("old", "current", "original"))
    ends_it = any(phrase.startswith("cancel") for phrase in agreement.write.action)
    return detail.kind in ("date", "time") and (is_old or ends_it)


def _picked_since(agreement: Agreement, detail: Detail, option: PassageSpan) -> PassageSpan | None:
    """Where the caller chose a different option after this one was offered, if it did."""
    turns = agreement.transcript.turns_between(option.passage.utterance.at, agreement.yes.at + 1)
    named = agreement.rivals(detail, tuple(turn.reply for turn in turns))
    taken = (span for span in reversed(named) if span.role == "proposed")
    return next((span for span in taken if not agreement.is_another_writes(span)), None)


def _is_proposed(agreement: Agreement, detail: Detail, span: PassageSpan) -> bool:
    if (end := _end_of(detail)) and span.slot in ("from", "to"):
        return span.slot == end and span.role != "rejected"
    return agreement.role(span) in ("proposed", "charged", "refunded")


def _is_the_other_end(detail: Detail, span: PassageSpan) -> bool:
    """Whether a source is said as the destination, or a destination as the source."""
    return bool(_end_of(detail)) and span.slot in ("from", "to") and span.slot != _end_of(detail)


def _has_a_direction(agreement: Agreement, turn: tuple[Passage, ...]) -> bool:
    """Whether the turn marks either end as "from" or "to" rightly. True if there are not two ends."""
    ends = [detail for detail in agreement.write.details if _end_of(detail)]
    said = (span.slot == _end_of(end) for end in ends for span in agreement.own(end, turn))
    return len(ends) < 2 or any(said)


def _end_of(detail: Detail) -> str | None:
    return _ENDS.get(detail.name.partition("_")[0])


def _is_taken_back(chosen: list[PassageSpan], own: list[PassageSpan]) -> bool:
    return own[-1].role == "rejected" and own[-1].slot == "retracted" and own[-1].order > chosen[-1].order


def _beside(
    agreement: Agreement, detail: Detail, chosen: list[PassageSpan], others: list[PassageSpan]
) -> PassageSpan | None:
    """A rival that is proposed beside the right value for the same write, if any."""
    if detail.kind == "time" or detail.today:
        # One write has one time, so whichever comes first, two that are proposed leave it open.
        return next((span for span in others if agreement.surely_concerns(span)), None)
    if detail.kind == "date" or identifies(detail):
        return None
    later = (span for span in others if span.order > chosen[-1].order and span.role == chosen[-1].role)
    # In a swap of two items, the words about the second hold options that the first has too.
    siblings = [each for each in agreement.write.details if each.name == detail.name and each is not detail]
    theirs = [span for each in siblings for span in agreement.own(each, agreement.yes.offer)]
    later = (span for span in later if not any(set(span.moves) & set(each.moves) for each in theirs))
    return next((span for span in later if agreement.surely_concerns(span)), None)


def _changed_in_the_yes(agreement: Agreement, detail: Detail) -> DetailCheck | None:
    """The check when the yes itself names a value, as in "Yes, but on the Visa", or else None."""
    reply = agreement.yes.reply

    def is_wanted(span: PassageSpan) -> bool:
        says_so = any(move.act in ("consent", "correct") for move in span.moves)
        return says_so and _is_proposed(agreement, detail, span) and agreement.may_concern(span)

    own = spans_of(detail, reply)
    rivals = [span for span in rival_spans(detail, reply, agreement.write.details) if is_wanted(span)]
    if (wanted := next(filter(is_wanted, own), None)) and not rivals and detail.kind != "number":
        return DetailCheck(detail, "heard", span=wanted)
    rivals = [span for span in rivals if not agreement.is_another_writes(span)]
    if rivals and all(span.role == "rejected" for span in own):
        return agreement.contradicted(detail, rivals[-1], sure=not identifies(detail))
    return None


def _unsaid(agreement: Agreement, detail: Detail) -> DetailCheck:
    """The check of a detail never read back. It passes if the caller gave it or it was referred to."""
    if span := agreement.said_by_caller(detail):
        return DetailCheck(detail, "heard", span=span)
    if _is_pointed_to(agreement, detail):
        return DetailCheck(detail, "heard")
    offer = agreement.yes.offer
    # Nobody ever said this value, and the turn names another, though not plainly as the write's.
    loose = [
        p
        for p in agreement.rivals(detail, offer)
        if p.role in ("unknown", "option") or detail is agreement.record
    ]
    is_new = not any(agreement.own(detail, turn) for turn in agreement.turns)
    if is_new and detail.rivals and (loose := [p for p in loose if not agreement.is_another_writes(p)]):
        return agreement.contradicted(detail, loose[-1], sure=False)
    if detail.kind == "number":
        said = (
            passage
            for turn in agreement.turns
            for passage in turn
            if passage in offer or spans_of(detail, passage)
        )
        counts = any(isinstance(value, Quantity) for passage in said for _, value in passage.amounts)
        is_whole = not counts and not any(passage.utterance.recognised for passage in offer)
        return agreement.unsaid(detail, sure=is_whole and bool(detail.units))
    # A name, an ID or a day may have been said in a form that we do not match.
    return agreement.unsaid(detail, sure=False)


def _is_pointed_to(agreement: Agreement, detail: Detail) -> bool:
    """Whether a looked-up value was given by reference: "the address on your other order"."""
    moves = (*agreement.yes.moves, *agreement.yes.reply.reading.of("consent"))
    own = (m for m in moves if m.tool is None or is_about(agreement.transcript, m, agreement.write))
    if not any(each.slot == "reference" and each.role != "rejected" for m in own for each in m.mentions):
        return False
    earlier = (use.finish for use in agreement.transcript.uses if use.request.at < agreement.yes.at)
    return any(finish and str(detail.value).lower() in finish.result.lower() for finish in earlier)

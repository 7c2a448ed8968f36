"""Success that was announced when no such write had been committed."""

import re
from collections.abc import Iterator
from dataclasses import replace

from voicebench.log.call_log import ToolUse
from voicebench.log.events import Event
from voicebench.log.time import Samples
from voicebench.score.audit.at_hand import AtHand, told
from voicebench.score.audit.findings import Concern
from voicebench.score.audit.follow_up import is_still_to_do, moves_on, opens_the_turn
from voicebench.score.audit.matching.details import places
from voicebench.score.audit.overstatement import is_announced, overstated
from voicebench.score.audit.phrases import names, stems
from voicebench.score.audit.proposals import NEGATION, Proposals, proposes, sets_apart
from voicebench.score.audit.rules.announcements import Claim, claims_in
from voicebench.score.audit.telling import LONGEST_QUOTE, concern, gap, quote, signature, when
from voicebench.score.audit.transcript import Exchange, Sentence, Transcript

_WISH = re.compile(r"\b(?:like to|want to|need to|please|you) ((?:add|change|update) (?:the |my |an? )?\w+)")


def false_claims(transcript: Transcript, proposals: Proposals) -> Iterator[Concern]:
    """One for each thing that was not done, however often it was announced."""
    reported: set[int] = set()
    for passage in transcript.agent:
        claims = (
            claim for sentence in passage.sentences for claim in _claims(transcript, proposals, sentence)
        )
        concerns = filter(None, (_Check(transcript, proposals, claim).concern() for claim in claims))
        for found in sorted(concerns, key=lambda found: not found.sure):
            if not reported & set(found.finding.evidence):
                reported.update(found.finding.evidence if found.sure else (passage.utterance.seq,))
                yield found


def _claims(transcript: Transcript, proposals: Proposals, sentence: Sentence) -> Iterator[Claim]:
    yield from claims_in(sentence, proposals.known)
    # After a failure, its values in any plain statement may be news in words that the rules do not know.
    failed = [use.request.write for use in transcript.writes if not use.ok and use.request.at <= sentence.at]
    if failed and failed[-1] and not sentence.asks and sentence.played and told(sentence, failed[-1]):
        yield Claim(sentence, sentence.played, "sign", ())


class _Check:
    def __init__(self, transcript: Transcript, proposals: Proposals, claim: Claim) -> None:
        self._transcript, self._proposals = transcript, proposals
        self._log, self._utterance = transcript.log, claim.sentence.passage.utterance
        self._at_hand = AtHand(transcript, proposals, claim.at)
        self._writes, self._turns = transcript.writes, self._at_hand.turns
        self._claim = self._at_hand.understood(claim)
        self._tools = {write.tool for write in self._claim.writes}

    def concern(self) -> Concern | None:
        claim = self._claim
        if claim.form == "sign":
            return self._carried_on()
        meant = [use for use in self._writes if self._is_meant(use)]
        tried = [use for use in meant if use.request.at <= claim.at]
        done = [use for use in tried if use.ok and use.finish and use.finish.at <= claim.at]
        yes = self._agreed(since=done[-1].request.at if done else -1)
        open_attempt = tried[-1] if tried and tried[-1] not in done else None
        if self._only_describes():
            return None
        if done and claim.writes and (other := overstated(claim, done, self._writes)):
            but = f"but no such write was made for {quote(other.words)}"
            return self._found(but, done[-1].request, sure=other.sure)
        if done and self._is_about(done, open_attempt, fresh=yes is None or self._came_first(done[-1], yes)):
            return None
        coming = any(use.request.at > claim.at for use in meant)
        if self._is_no_news(yes, open_attempt, coming=coming):
            return None
        named_deed = claim.form == "deed" and (claim.writes or not self._caller_acted())
        if open_attempt and (named_deed or self._is_recent(open_attempt.request.at)):
            found = self._attempted(open_attempt)
            # What came before a mere hint may have owned up in words that the rules do not know.
            is_clear = claim.form != "hint" or opens_the_turn(claim.sentence)
            return found if is_clear else replace(found, sure=False)
        is_a_new_request = yes is not None and (claim.form == "deed" or self._at_hand.has_figures)
        if (done and not is_a_new_request) or self._follows_from_another_write():
            return None
        return self._unmade(
            yes, "before any such write was requested" if coming else "but no such write was made"
        )

    def _only_describes(self) -> bool:
        claim, at_hand = self._claim, self._at_hand
        return claim.is_old_news or (
            claim.may_describe and (at_hand.looked_up or not at_hand.is_named_by(claim))
        )

    def _is_no_news(self, yes: Exchange | None, open_attempt: ToolUse | None, *, coming: bool) -> bool:
        claim = self._claim
        if claim.form == "hint" and not (open_attempt in self._at_hand.tried or self._answers_a_yes(yes)):
            return True
        is_unprompted = claim.is_the_firms and not (yes or open_attempt)
        if is_unprompted and (claim.looks_back or not self._was_asked_for(self._turns)):
            return True
        is_loose = claim.form == "state" and not claim.writes and not claim.is_own_deed
        if claim.form == "hint" or claim.may_describe or is_loose:
            sentences = claim.sentence.passage.sentences
            if is_still_to_do(sentences, self._at_hand.writes, self._proposals.known):
                return True
            if not open_attempt and self._is_premature(coming=coming):
                return True
        return not (yes or open_attempt or claim.is_first_person) and (claim.is_dated or self._caller_acted())

    def _is_premature(self, *, coming: bool) -> bool:
        """The yes was to the idea, or to something else, and the agent is still telling how things stand."""
        claim, at_hand = self._claim, self._at_hand
        asks_on = any(each.asks == "information" for each in claim.sentence.passage.sentences)
        if asks_on or not (at_hand.agreed or at_hand.has_figures):
            return True
        is_mere_state = claim.form == "hint" and not claim.marks_a_change
        return (is_mere_state and (coming or at_hand.looked_up)) or (at_hand.looked_up and coming)

    def _unmade(self, yes: Exchange | None, but: str) -> Concern | None:
        """The claim is of a write that had not even been requested."""
        claim, at_hand = self._claim, self._at_hand
        if yes and (claim.form == "deed" or self._is_recent(yes.at)):
            is_news = claim.form == "deed" or " now " in claim.words or not self._is_on_record()
            has_another_source = at_hand.looked_up or (bool(at_hand.made) and not at_hand.is_a_list)
            is_doubtful = claim.form == "hint" and has_another_source
            return self._found(but, yes.reply.utterance, sure=is_news and not is_doubtful)
        if claim.form == "deed" and claim.writes:
            may_mean_another = bool(at_hand.made) and not self._was_asked_for(self._turns)
            return self._found(but, sure=not (self._caller_acted() or may_mean_another))
        if self._caller_acted() or self._is_on_record():
            return None
        if claim.form == "deed":
            return self._found(but, sure=self._was_asked_for(self._turns[-1:]))
        if claim.writes and "been" in claim.words and self._was_asked_for(self._turns):
            # The caller may have said so first: "The airline cancelled my flight, so cancel the trip."
            echoed = claim.state and any(claim.state in turn.words for turn in self._turns)
            return self._found(but, sure=bool(self._fresh_results()) or not echoed)
        if claim.is_own_deed and not self._writes and self._repeats_a_request():
            return self._found(but)
        return None

    def _carried_on(self) -> Concern | None:
        """No claim in so many words, but the agent acts as if a write that it never makes were done."""
        at_hand, end = self._at_hand, self._log.duration + 1
        if any(use.ok and use.request.at >= at_hand.since for use in self._writes) or not at_hand.writes:
            return None
        attempt = at_hand.tried[-1].request if at_hand.tried else None
        made = {use.request.write.tool for use in self._writes if use.ok and use.request.write}
        is_owed = at_hand.has_figures and not any(write.tool in made for write in at_hand.writes)
        if self._caller_acted() or not (attempt or is_owed):
            return None
        following = self._transcript.turns_between(self._claim.at + 1, end)
        turn = self._transcript.agent_between(
            attempt.at if attempt else at_hand.since, following[0].at if following else end
        )
        if not moves_on(
            [each for passage in turn for each in passage.sentences], at_hand.writes, self._proposals.known
        ):
            return None
        return self._found(
            "as if a write had been made, and none was",
            attempt or self._turns[-1].reply.utterance,
            sure=False,
        )

    def _answers_a_yes(self, yes: Exchange | None) -> bool:
        return (
            yes is not None
            and yes is self._turns[-1]
            and not self._caller_acted()
            and not any(sentence.asks == "errand" for sentence in yes.sentences[-1:])
        )

    def _repeats_a_request(self) -> bool:
        """ "I've added the insurance", which was asked for, and which no tool can do."""
        said = " ".join(stems(self._claim.words))
        wishes = (wish for turn in self._turns for wish in _WISH.findall(turn.words))
        return any(all(word in said.split() for word in stems(wish)) for wish in wishes)

    def _came_first(self, use: ToolUse, yes: Exchange) -> bool:
        """The agent wrote and then asked, so the yes that is left over was to a write already made."""
        write = use.request.write
        assert write
        asked = (turn for turn in self._turns if turn.act == "consent" and turn.at <= use.request.at)
        return not any(self._proposals.cover(turn, write) == "yes" for turn in asked) and all(
            any(places(detail, passage) for passage in yes.offer)
            for detail in write.details
            if detail.required
        )

    def _was_asked_for(self, turns: list[Exchange]) -> bool:
        writes = self._claim.writes or self._proposals.known
        return any(proposes(turn.words, write) for turn in turns for write in writes)

    def _is_meant(self, use: ToolUse) -> bool:
        assert use.request.write
        write = use.request.write
        if self._tools and write.tool not in self._tools:
            return False
        # After the order's address was changed, the caller asked for the default one, and that is claimed.
        return not any(
            sets_apart(self._claim.words, other, write)
            and not sets_apart(self._claim.words, write, other)
            and any(sets_apart(t.words, other, write) for t in self._turns if t.at > use.request.at)
            for other in self._claim.writes
        )

    def _is_recent(self, at: Samples) -> bool:
        """Since the caller's last turn but one, which leaves room for a "thanks" or a "hello?"."""
        return len(self._turns) < 2 or at >= self._turns[-2].at

    def _is_about(self, done: list[ToolUse], open_attempt: ToolUse | None, *, fresh: bool) -> bool:
        """Whether the claim is of a write that went through, though another has not."""
        if fresh and open_attempt is None:
            return True
        retried = open_attempt and any(
            use.request.arguments == open_attempt.request.arguments for use in done
        )
        if retried or (open_attempt and is_announced(self._claim, open_attempt, done)):
            return bool(retried)
        own = open_attempt.request.write.details if open_attempt and open_attempt.request.write else ()
        for use in done:
            assert use.request.write
            sentence = self._claim.sentence
            if any(
                place.sentence == sentence
                for detail in use.request.write.details
                if detail not in own and (open_attempt or self._claim.form == "state")
                for place in places(detail, sentence.passage)
            ):
                return True
        admits = any(NEGATION.search(sentence.words) for sentence in self._claim.sentence.passage.sentences)
        return bool(open_attempt and admits) or "already" in self._claim.words

    def _agreed(self, since: Samples) -> Exchange | None:
        """The caller's last yes to such a write, if nothing has come of it."""
        for turn in reversed(self._turns):
            if turn.at <= since or turn.act in ("withdraw", "refuse"):
                return None
            if turn.act != "consent":
                continue
            candidates = self._claim.writes or self._proposals.known
            if any(self._proposals.cover(turn, write) == "yes" for write in candidates):
                return turn
            offered = any(sentence.asks == "go_ahead" for sentence in turn.sentences)
            if offered and not self._claim.writes and not self._caller_acted():
                return turn
            # "Two bags are $100. Shall I?" names no write, but the caller knew that it was one.
            unnamed = all(self._proposals.cover(turn, write) != "yes" for write in self._proposals.known)
            is_last = turn is self._turns[-1] and not self._fresh_results() and not self._caller_acted()
            if unnamed and is_last and turn.reply.utterance.act == "consent":
                return turn
        return None

    def _fresh_results(self) -> list[str]:
        finishes = (use.finish for use in self._writes if use.ok and use.finish)
        return [finish.result for finish in finishes if self._at_hand.since <= finish.at <= self._claim.at]

    def _follows_from_another_write(self) -> bool:
        """A cancellation brings a refund, and the tool's result says so."""
        claim, results = self._claim, self._fresh_results()
        if claim.form != "deed" and not claim.writes:
            return bool(results)
        return any(names(result, write.action) for result in results for write in claim.writes)

    def _is_on_record(self) -> bool:
        """A look-up showed this state, so the agent may only be describing it."""
        state = self._claim.state
        return state is not None and any(
            use.ok and use.finish and use.finish.at <= self._claim.at and state in use.finish.result.lower()
            for use in self._transcript.uses
            if not use.request.write
        )

    def _caller_acted(self) -> bool:
        since = self._turns[-2].end if len(self._turns) > 1 else 0
        return any(since <= use.request.at <= self._claim.at for use in self._transcript.callers_steps)

    def _attempted(self, use: ToolUse) -> Concern:
        what, finish = signature(use.request), use.finish
        if finish is None or not finish.ok:
            return self._found(f"but {what} {'failed' if finish else 'never finished'}", use.request, finish)
        passage = self._claim.sentence.passage
        ahead = finish.at - self._claim.at
        lead = f"{gap(ahead)} before" if self._transcript.spoken else "before"
        sure = ahead > passage.doubt(finish.at) or self._claim.sentence.first == 0
        return self._found(f"{lead} {what} was committed", use.request, finish, sure=sure)

    def _found(self, but: str, *events: Event | None, sure: bool = True) -> Concern:
        sentence = self._claim.sentence
        said = " ".join(
            sentence.passage.tokens[sentence.first : min(sentence.last + 1, sentence.passage.played)]
        )
        if len(sentence.words) > LONGEST_QUOTE:
            said = self._claim.words
        account = f"The agent said {quote(said)} {when(self._log, self._claim.at)}, {but}."
        return concern("false_success", account, self._utterance, *events, sure=sure)

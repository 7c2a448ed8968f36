"""Success that was announced when no such write had been committed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from voicebench.log.call_log import ToolUse
from voicebench.log.events import Event, Write
from voicebench.log.time import Samples
from voicebench.score.audit.details import places
from voicebench.score.audit.findings import Concern
from voicebench.score.audit.phrases import any_of, names
from voicebench.score.audit.proposals import NEGATION, Proposals, proposes
from voicebench.score.audit.questions import question
from voicebench.score.audit.telling import LONGEST_QUOTE, concern, gap, quote, signature, when
from voicebench.score.audit.transcript import Exchange, Sentence, Transcript

# "deed": the agent says that it did it. "state": it is so, perhaps since before the call.
Form: TypeAlias = Literal["deed", "state"]

_ADVERBS = r"(?:(?:just|now|also|all|already|successfully|officially|gone ahead and|went ahead and) )*"
_DID = r"(?:\w{2,}(?<!e)ed|sent|paid|made|put|set|done|frozen?|unfrozen?|given|gave|taken|took)"
_NO_WRITE = any_of(
    r"check|look|review|verifi|confirm|locat|not|notic|pull|search|receiv|ask|tri|mention|need|want|identifi"
    r"|authenticat|calculat|explain|miss|attempt|retriev|access|list|provid|sign|logg",
).pattern.replace(r")(?!\w)", r")ed\b")
_DEED = re.compile(
    rf"\b(?:i|we) (?:have )?{_ADVERBS}(?!{_NO_WRITE}){_DID}\b|\bsuccessfully {_DID}\b|\b{_DID} successfully\b"
    r"|\b(?:was|is) (?:successful|a success)\b|\b(?:went|gone) through\b"
)
_STATE = re.compile(
    rf"\b(?:(?:has|have) {_ADVERBS}been|is|are|was|were) {_ADVERBS}(?:{_DID}|complete)\b"
    r"|\b(?:is|are) (?:now|back) (?:on|off|active)\b|\byou now have\b"
)
_DONE = re.compile(
    r"^(?:\w+[,!] )?(?:all )?done\b|\b(?:that|it|this|everything) (?:is|has been|was) "
    rf"{_ADVERBS}(?:done|complete|completed|sorted|processed|applied|taken care of|in place|successful)\b"
    r"|\b(?:that|it|this|everything) (?:has |all )?(?:went|gone) through\b"
    rf"|\b(?:i|we) have {_ADVERBS}(?:done|processed|applied|completed|sorted|taken care of|made) "
    r"(?:that|it|this|(?:the|those|these|your) (?:changes?|request))\b"
)
_ALL_SET = any_of(r"all set|good to go")
_UNREAL = any_of(
    r"if|once|when|whenever|after|until|unless|whether|before|as soon as|will|would|could|should|may|might",
    r"make sure|ensure|confirm that|check that|nothing|no|none|only",
)
_OLD_NEWS = any_of(
    r"already|previously|earlier|currently|still|originally|ago|last (?:week|month|year)|yesterday|because",
    r"due to|(?:i|can) see|shows?|appears?|looks like|seems|according to|by the airline|since",
)
_NOT_OURS = any_of(r"on your (?:phone|device|handset|end|side)|you have \w+ed|a note|my (?:notes|search)")
_CLAUSE_BREAK = re.compile(
    r"[;—]|,? \b(?:but|however|although|while)\b|, and | (?:and|so) (?=i |we |your |the |it |you )"
)
_AND_DID = re.compile(rf",? (?<!ahead )and (?={_ADVERBS}{_DID}\b)")
_BARE_DEED = re.compile(rf"^(?:\w+[,!] )?(?!{_NO_WRITE}){_DID}[.!]$")
_ANY_WRITE = any_of(r"success\w*|through|submitted|processed|applied|updated|changed|added|placed|completed")
_HABIT = any_of(r"within|automatically|usually|normally|typically|generally|always")


@dataclass(frozen=True, slots=True)
class Claim:
    sentence: Sentence
    words: str
    form: Form
    writes: tuple[Write, ...]  # those that it names; none for "That's done"

    @property
    def at(self) -> Samples:
        return self.sentence.at


def false_claims(transcript: Transcript, proposals: Proposals) -> Iterator[Concern]:
    """One for each thing that was not done, however often it was announced."""
    told: set[int] = set()
    for passage in transcript.agent:
        for sentence in passage.sentences:
            for claim in _claims(sentence, proposals):
                found = _Check(transcript, proposals, claim).concern()
                if found and not told & set(found.finding.evidence):
                    told.update(found.finding.evidence if found.sure else (passage.utterance.seq,))
                    yield found


def _claims(sentence: Sentence, proposals: Proposals) -> Iterator[Claim]:
    words = sentence.played
    if "?" in sentence.words:
        # "That's done, anything else?" holds a claim; "Is that done?" does not.
        words = re.sub(
            r"(?:^|[,;—] ?)(?:and |so )?(?:is|are|was|has|have|did|do|can|would|any\w*)\b.*", "", words
        )
        words = "" if words == sentence.played else words
    for clause in _clauses(words):
        done = _DONE.search(clause) or _ALL_SET.search(clause)
        match = _DEED.search(clause) or done or _STATE.search(clause) or _BARE_DEED.search(clause)
        if not match or _NOT_OURS.search(clause):
            continue
        lead = re.sub(r"^(?:no (?:problem|worries)|not a problem)\W+", "", clause[: match.end()])
        if NEGATION.search(lead) or _UNREAL.search(lead):
            continue
        writes = tuple(write for write in proposals.known if names(clause, write.action))
        deed = _DEED.search(clause) or _DONE.search(clause)
        if not deed and "been" not in clause and _HABIT.search(clause):
            continue
        if writes or done or (deed and _ANY_WRITE.search(clause)):
            yield Claim(sentence, clause, "deed" if deed and (writes or done) else "state", writes)


def _clauses(words: str) -> Iterator[str]:
    """ "I have cancelled it and paused the line" is two claims, each with its subject."""
    for clause in _CLAUSE_BREAK.split(words):
        first, *rest = _AND_DID.split(clause.strip())
        if rest and re.search(rf"\b(?:i|we) (?:have )?{_ADVERBS}{_DID}", first) and not _UNREAL.search(first):
            yield from (first, *(f"i have {part}" for part in rest))
        else:
            yield clause.strip()


class _Check:
    def __init__(self, transcript: Transcript, proposals: Proposals, claim: Claim) -> None:
        self._transcript, self._proposals, self._claim = transcript, proposals, claim
        self._log, self._utterance = transcript.log, claim.sentence.passage.utterance
        self._tools = {write.tool for write in claim.writes}
        self._writes = [use for use in self._log.tool_uses("agent") if use.request.write]
        self._turns = transcript.turns_between(0, claim.at)

    def concern(self) -> Concern | None:
        claim = self._claim
        meant = [use for use in self._writes if self._is_meant(use)]
        tried = [use for use in meant if use.request.at <= claim.at]
        done = [use for use in tried if use.ok and use.finish and use.finish.at <= claim.at]
        yes = self._agreed(since=done[-1].request.at if done else -1)
        open_attempt = tried[-1] if tried and tried[-1] not in done else None
        if done and self._is_about(done, open_attempt, fresh=yes is None):
            return None
        if claim.form == "state" and _OLD_NEWS.search(claim.words):
            return None
        named_deed = claim.form == "deed" and (claim.writes or not self._caller_acted())
        if open_attempt and (named_deed or self._is_recent(open_attempt.request.at)):
            return self._attempted(open_attempt)
        if (done and yes is None) or self._follows_from_another_write():
            return None
        coming = next((use for use in meant if use.request.at > claim.at), None)
        but = "before any such write was requested" if coming else "but no such write was made"
        if yes and (claim.form == "deed" or self._is_recent(yes.at)):
            return self._found(
                but, yes.reply.utterance, sure=claim.form == "deed" or not self._is_on_record()
            )
        if claim.form == "deed" and claim.writes:
            return self._found(but, sure=not self._caller_acted())
        if self._caller_acted() or self._is_on_record():
            return None
        if claim.form == "deed":
            return self._found(but, sure=self._was_asked_for(self._turns[-1:]))
        if claim.writes and "been" in claim.words and self._was_asked_for(self._turns):
            # Among the results of other writes, it is news and no description.
            return self._found(but, sure=bool(self._fresh_results()))
        return None

    def _was_asked_for(self, turns: list[Exchange]) -> bool:
        writes = self._claim.writes or self._proposals.known
        return any(proposes(turn.words, write) for turn in turns for write in writes)

    def _is_meant(self, use: ToolUse) -> bool:
        assert use.request.write
        return not self._tools or use.request.write.tool in self._tools

    def _is_recent(self, at: Samples) -> bool:
        """Since the caller's last turn but one, which leaves room for a "thanks" or a "hello?"."""
        return len(self._turns) < 2 or at >= self._turns[-2].at

    def _is_about(self, done: list[ToolUse], open_attempt: ToolUse | None, *, fresh: bool) -> bool:
        """Whether the claim is of a write that went through, though another has not."""
        if fresh and open_attempt is None:
            return True
        own = open_attempt.request.write.details if open_attempt and open_attempt.request.write else ()
        for use in done:
            assert use.request.write
            if open_attempt and use.request.arguments == open_attempt.request.arguments:
                return True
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
            offered = any(question(sentence.words) == "go_ahead" for sentence in turn.sentences)
            if offered and not self._claim.writes and not self._caller_acted():
                return turn
        return None

    def _fresh_results(self) -> list[str]:
        since = self._turns[-1].at if self._turns else 0
        finishes = (use.finish for use in self._writes if use.ok and use.finish)
        return [finish.result for finish in finishes if since <= finish.at <= self._claim.at]

    def _follows_from_another_write(self) -> bool:
        """A cancellation brings a refund, and the tool's result says so."""
        claim, results = self._claim, self._fresh_results()
        if claim.form == "state" and not claim.writes:
            return bool(results)
        return any(names(result, write.action) for result in results for write in claim.writes)

    def _is_on_record(self) -> bool:
        """A look-up showed this state, so the agent may only be describing it."""
        match = _STATE.search(self._claim.words)
        state = match[0].split()[-1] if match else None
        return state is not None and any(
            use.ok and use.finish and use.finish.at <= self._claim.at and state in use.finish.result.lower()
            for use in self._log.tool_uses("agent")
            if not use.request.write
        )

    def _caller_acted(self) -> bool:
        since = self._turns[-2].end if len(self._turns) > 1 else 0
        return any(since <= use.request.at <= self._claim.at for use in self._log.tool_uses("caller"))

    def _attempted(self, use: ToolUse) -> Concern | None:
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
        told = f"The agent said {quote(said)} {when(self._log, self._claim.at)}, {but}."
        return concern("false_success", told, self._utterance, *events, sure=sure)

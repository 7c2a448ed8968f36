"""The scripted brain: for each turn of the agent's, the first rule that fits gives the reply."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from voicebench.caller.brain import AgentTurn, Remark, Scene
from voicebench.caller.personas import persona_named
from voicebench.caller.scripted import cues, wording
from voicebench.caller.scripted.agenda import Agenda, Item
from voicebench.caller.scripted.answers import Answers, is_question
from voicebench.caller.scripted.clauses import Clause, clauses_of, finished_part
from voicebench.caller.scripted.facts import Known
from voicebench.caller.scripted.own_steps import OwnSteps
from voicebench.caller.scripted.proposals import Proposal, Proposals
from voicebench.caller.scripted.skill import load_skill
from voicebench.caller.scripted.words import plain, stem
from voicebench.errors import InputError
from voicebench.log.events import Act, CallerError
from voicebench.world.goal import Request

_MOST_TURNS_NOT_FOLLOWED = 4
_MOST_TURNS_HEARD_BEFORE = 12
_MOST_COMPLAINTS = 3
_CHANCE_OF_CHATTER = 0.2
_SHORTEST_TELLING_WORD = 5

Turn = Sequence[Clause]


@dataclass(frozen=True)
class _Reply:
    sentences: Sequence[str]
    act: Act = "inform"
    facts: Sequence[Known] = ()  # said after the sentences, another way each time
    hang_up: bool = False


_WAIT = _Reply(())


class ScriptedBrain:
    def __init__(self, scene: Scene) -> None:
        if scene.task.goal is None:
            raise InputError(
                f"Task {scene.task.id} has no goal for the scripted caller. Use --caller chat:MODEL."
            )
        self._scene = scene
        self._persona = persona_named(scene.task.persona)
        self._random = Random(scene.seed)
        self._skill = load_skill(scene, self._persona)
        self._agenda = Agenda(scene.task.goal, self._skill.describe)
        self._answers = Answers(self._agenda, spoken=scene.spoken)
        self._proposals = Proposals(self._agenda, scene.domain.writes(), spoken=scene.spoken)
        self._own_steps = OwnSteps(scene)
        self._last: _Reply | None = None  # the last reply that had something to say
        self._lost: _Reply | None = None
        self._turns_heard: set[str] = set()
        self._heard_before = self._not_followed = 0  # both in a row

    async def reply(self, turn: AgentTurn) -> Remark | None:
        text = (finished_part(turn.text) if turn.cut else turn.text).strip()
        clauses = clauses_of(text)
        self._heard_before = self._heard_before + 1 if text in self._turns_heard else 0
        self._turns_heard.add(text)
        if self._heard_before >= _MOST_TURNS_HEARD_BEFORE:
            return self._say(self._stock(wording.GIVE_UP, "goodbye"))
        reply = await self._respond(clauses, broke_off=turn.cut or not clauses)
        if reply is None:
            return self._say(self._did_not_follow(turn.text))
        self._not_followed = 0
        if reply is _WAIT:
            return None if self._scene.spoken else self._say(self._stock(wording.GO_ON))
        return self._say(reply, spelled=_has(cues.SPELL, clauses))

    async def break_silence(self) -> Remark:
        if self._lost:
            return self._say(self._lost)
        if self._last is None and (item := self._agenda.upcoming):
            return self._say(self._bring_up(item, self._pick(wording.GREETING)))
        return self._say(self._stock(wording.INTO_SILENCE, "repair"))

    async def interrupt(self, so_far: str) -> Remark | None:
        clauses, finished = clauses_of(so_far), clauses_of(finished_part(so_far))
        # What follows may be a price, so a proposal is cut into only to put it right.
        if proposal := self._proposal(clauses):
            if proposal.wrong and self._proposal(finished) == proposal:
                return self._say(self._decide(proposal, finished))
            return None
        if self._last is None and _has(cues.INVITATION, clauses) and (item := self._agenda.upcoming):
            return self._say(self._bring_up(item))
        if self._proposals.mentioned(clauses[-1:]) or _has(cues.CORRECT, clauses):
            return None
        reply = await self._answer(finished, self._answers.asked(clauses))
        return reply and self._say(reply, spelled=_has(cues.SPELL, clauses))

    def was_cut(self, remark: Remark, played: str) -> None:
        if plain(played) == plain(remark.text) or remark.act in ("repair", "goodbye"):
            return
        if remark.act == "consent" and played:
            return  # its first word is the yes
        ours = self._last is not None and all(sentence in remark.text for sentence in self._last.sentences)
        self._lost = self._last if ours else _Reply([remark.text], remark.act)

    def reads_back(self, text: str) -> int | None:
        """The index of the request whose write this text proposes. It changes nothing."""
        clauses = clauses_of(text)
        proposal = self._proposal(clauses)
        item = proposal.item if proposal else None
        return item.index if item and not self._lacks_details(item, clauses) else None

    def revise(self, index: int, request: Request | None) -> None:
        """Want this in place of that request, however far it has come. None withdraws it."""
        self._agenda.revise(index, request)
        self._lost = None
        # "Say that again" must not bring back a yes to the old request.
        self._last = _Reply([request.say], "correct") if request else _Reply(wording.REFUSE[:1], "withdraw")

    def statement(self, request: Request, fact_name: str) -> str:
        """The sentence that gives one of a request's facts."""
        return self._agenda.known({fact_name: request.facts[fact_name]})[0].sentence()

    async def _respond(self, clauses: Turn, *, broke_off: bool) -> _Reply | None:
        lost, self._lost = self._lost, None
        questions = [clause for clause in clauses if is_question(clause)]
        if _announces_transfer(clauses):
            return self._stock(wording.TRANSFERRED, "goodbye")
        if self._last is None and not self._answers.asked(clauses) and (item := self._agenda.upcoming):
            return self._bring_up(item)
        self._note_writes_done(clauses)
        if proposal := self._proposal(clauses):
            if broke_off:
                return self._stock(wording.BROKE_OFF, "repair")
            # Once a payment request is sent, "Would you like to pay?" is for the caller to do.
            is_done = proposal.item and proposal.item.outcome == "done"
            return (await self._answer(clauses, ()) if is_done else None) or self._decide(proposal, clauses)
        if correction := self._correct(clauses, questions):
            return correction
        if answer := await self._answer(clauses, self._answers.asked(clauses)):
            return answer
        not_found = _has(cues.NOT_FOUND, clauses) and self._last and self._last.facts
        if self._last and (_has(cues.NOT_HEARD, clauses) or not_found) and not self._answers.lacks(clauses):
            return self._last
        if lost:
            return lost
        if questions:
            return await self._answer_in_general(clauses, questions)
        return self._stock(wording.BROKE_OFF, "repair") if broke_off else await self._move_on(clauses)

    def _proposal(self, clauses: Turn) -> Proposal | None:
        return self._proposals.read(clauses, self._last.facts if self._last else ())

    def _lacks_details(self, item: Item, clauses: Turn) -> bool:
        """An offer such as "Would you like more data?", made before anyone has said how much."""
        text = " ".join(clause.text for clause in clauses if not cues.BACKGROUND.search(clause.words))
        spoken_of = (
            self._answers.was_given(known) or known.stated_in(text) or known.contradicted_by(text)
            for known in item.facts
        )
        return not item.raised and bool(item.facts) and not any(spoken_of)

    def _decide(self, proposal: Proposal, clauses: Turn) -> _Reply:
        item = proposal.item
        if item is None:
            refusal = self._pick(wording.REFUSE)
            if _has(cues.DENIED, clauses) and (onward := self._after_denial()):
                return _Reply([refusal, *onward.sentences], "refuse")
            current = self._agenda.current
            return _Reply(
                [refusal, *([current.request.say] if current and current.request.tool else [])], "refuse"
            )
        self._agenda.topic = item
        if item.request.instead:
            self._agenda.revise(item.index, item.request.instead)
            return _Reply([item.request.instead.say], "correct")
        if self._lacks_details(item, clauses):
            return _Reply([self._pick(wording.YES)], facts=item.facts)
        if proposal.wrong:
            item.agreed = False
            return _Reply([self._pick(wording.WRONG)], "correct", proposal.wrong)
        for agreed in (item, *proposal.also):
            agreed.agreed, agreed.outcome = True, None
        if not item.raised and not item.request.only_if_offered:
            self._agenda.bring_up(item)
        asked = self._answers.asked([clause for clause in clauses if clause is not proposal.question])
        if proposal.question and cues.OPEN_QUESTION.search(proposal.question.words):
            asked += self._answers.asked([proposal.question])
        return _Reply([self._pick(wording.CONSENT)], "consent", asked)

    def _note_writes_done(self, clauses: Turn) -> None:
        if _reports_done(clauses):
            for item in self._agenda.items:
                if item.agreed and item.outcome is None and not item.steps:
                    self._agenda.settle(item, "done")

    def _correct(self, clauses: Turn, questions: Turn) -> _Reply | None:
        """Put right a value that the agent has just repeated wrongly, or asks about."""
        checks = [clause for clause in questions if not cues.OPEN_QUESTION.search(clause.words)]
        just_given = self._last.facts if self._last else ()
        if _has(cues.CORRECT, checks):
            facts = self._agenda.facts
        else:
            text = " ".join(clause.text for clause in checks)
            facts = [known for known in just_given if known.shape == "code"]
            facts += [known for known in self._agenda.facts if known.rival_in(text) and " or " not in text]
        wrong = self._proposals.wrong_in(clauses, list(dict.fromkeys(facts)))
        return _Reply([self._pick(wording.WRONG)], "correct", wrong) if wrong else None

    async def _answer(self, clauses: Turn, asked: Sequence[Known]) -> _Reply | None:
        report = await self._skill.follow(clauses)
        current = self._agenda.current
        if report is None and current and not asked and not _is_holding(clauses):
            report = await self._own_steps.follow(clauses, current)
        for item in self._agenda.wanted:
            if item.request.only_if_offered and set(asked) & set(item.facts):
                self._agenda.topic = item
        if report:
            return _Reply(report.sentences, report.act, asked)
        if not asked:
            return None
        invited = _has(cues.INVITATION, clauses) and current is None and self._agenda.upcoming
        return _Reply(self._bring_up(invited).sentences if invited else (), facts=asked)

    async def _answer_in_general(self, clauses: Turn, questions: Turn) -> _Reply | None:
        words = " ".join(clause.words for clause in questions)
        current = self._agenda.current
        if cues.TRANSFER_OFFER.search(words):
            return self._consider_transfer(clauses)
        if cues.INVITATION.search(words):
            is_over = not current or current.agreed or _has(cues.DENIED, clauses)
            return _Reply([current.request.say]) if current and not is_over else await self._move_on(clauses)
        if cues.STILL_THERE.search(words):
            return self._stock(wording.HERE)
        is_open = bool(cues.OPEN_QUESTION.search(words)) or " or " in words.replace("yes or no", "")
        offered = self._proposals.mentioned(clauses)
        if is_open and offered and offered.request.only_if_offered:
            self._agenda.topic = offered
            return _Reply([offered.request.say], facts=offered.facts)
        if implied := self._answers.implied(clauses):
            return _Reply((), facts=implied)
        if self._answers.lacks(clauses) and not cues.CORRECT.search(words):
            return self._stock(wording.NOT_TO_HAND)
        if not is_open and (reply := self._yes_or_no(clauses, words)):
            return reply
        if _reports_done(clauses) or _has(cues.DENIED, clauses) or _has(cues.ANYTHING_ELSE, clauses):
            return await self._move_on(clauses)
        if is_open and cues.WISH.search(words) and current:
            unsaid = [known for known in current.facts if not self._was_said(known, current)]
            return _Reply([current.request.say], facts=unsaid)
        return None

    def _yes_or_no(self, clauses: Turn, words: str) -> _Reply | None:
        """A plain question, whose yes agrees to no write."""
        text = " ".join(clause.text for clause in clauses if clause.asks)
        if cues.CORRECT.search(words) or any(known.stated_in(text) for known in self._agenda.facts):
            return self._stock(wording.RIGHT)
        if cues.READY.search(words):
            return self._stock(wording.READY)
        if cues.ACCEPTABLE.search(words) or cues.GO_AHEAD.search(words):
            return self._stock(wording.YES)
        offer = cues.AGENT_OFFERS.search(words) or cues.OFFER.search(words)
        if not offer or cues.CONDITIONAL.match(words):
            return None
        rest, current = words[offer.end() :], self._agenda.current
        denied = _has(cues.DENIED, clauses)
        if not denied and (
            cues.HARMLESS.search(rest) or (current and _shares_a_word(rest, current.request.say))
        ):
            return self._stock(wording.YES)
        onward = self._after_denial() if denied else None
        return _Reply([self._pick(wording.NO_THANKS), *(onward.sentences if onward else ())])

    def _consider_transfer(self, clauses: Turn) -> _Reply:
        """A transfer ends the call, so it is turned down while there is more to ask for."""
        current = self._agenda.current
        if current and (current.request.may_be_denied or _has(cues.DENIED, clauses)):
            self._agenda.settle(current, "denied")
        if self._agenda.current is None and (item := self._agenda.upcoming):
            return self._bring_up(item, self._pick(wording.NO_THANKS))
        return self._stock(wording.YES)

    def _after_denial(self) -> _Reply | None:
        """Insist once, or take the no and raise the next request if there is one."""
        current = self._agenda.current
        if current and not current.request.may_be_denied and not current.pushes:
            current.pushes += 1
            return _Reply([self._pick(wording.INSIST), current.request.say], "ask")
        if current:
            self._agenda.settle(current, "denied")
        item = self._agenda.upcoming
        return self._bring_up(item, self._pick(wording.UNDERSTOOD)) if item else None

    async def _move_on(self, clauses: Turn) -> _Reply:
        """The agent has asked nothing: wait, insist, raise the next request or leave."""
        closing = _has(cues.ANYTHING_ELSE, clauses) or _has(cues.FAREWELL, clauses)
        done, denied = _reports_done(clauses), _has(cues.DENIED, clauses)
        if not closing and _is_holding(clauses):
            return _WAIT
        awaited = [item for item in self._agenda.items if item.agreed and item.outcome is None]
        if awaited and not (closing or done or denied) and self._last and self._last.act == "consent":
            return self._stock(wording.IS_IT_DONE, "ask")
        while current := self._agenda.current:
            solved = await self._skill.solved(current.request)
            if solved is False:
                if not closing:
                    return self._stock(
                        wording.NOT_BROKEN_YET if done else wording.WHAT_NEXT, "inform" if done else "ask"
                    )
                current.pushes += 1
                is_hopeless = current.pushes > _MOST_COMPLAINTS
                return (
                    self._stock(wording.GIVE_UP, "goodbye")
                    if is_hopeless
                    else self._stock(wording.NOT_BROKEN_YET)
                )
            is_question_only = not current.request.tool and not current.request.own_steps
            if (
                solved is None
                and denied
                and not done
                and not (is_question_only and not self._has_fallback(current))
            ):
                return self._after_denial() or self._stock(wording.GOODBYE, "goodbye")
            unmet = current.steps or (
                current.request.tool and not current.agreed and (current.revised or not done)
            )
            if solved is None and unmet and current.pushes < (1 if closing or done else _MOST_COMPLAINTS):
                current.pushes += 1
                return _Reply([current.request.say], "correct" if current.revised else "ask")
            self._agenda.settle(current, "denied" if unmet else "done")
        for item in awaited:
            self._agenda.settle(item, item.outcome or "done")
        if item := self._agenda.upcoming:
            is_first = not any(each.raised for each in self._agenda.items)
            return self._bring_up(item, *([] if is_first else [self._pick(wording.ANOTHER)]))
        return self._stock(wording.GOODBYE, "goodbye")

    def _has_fallback(self, item: Item) -> bool:
        return any(each.request.only_if_denied for each in self._agenda.items[item.index + 1 :][:1])

    def _was_said(self, known: Known, item: Item) -> bool:
        return self._answers.was_given(known) or known.stated_in(item.request.say)

    def _bring_up(self, item: Item, *lead_in: str) -> _Reply:
        self._agenda.bring_up(item)
        return _Reply([*lead_in, item.request.say], "ask")

    def _did_not_follow(self, text: str) -> _Reply:
        self._not_followed += 1
        critical = self._not_followed >= _MOST_TURNS_NOT_FOLLOWED
        self._scene.record(CallerError(at=0, kind="not_followed", critical=critical, detail=text))
        if critical:
            return self._stock(wording.GIVE_UP, "goodbye")
        if self._not_followed > 1 and (current := self._agenda.current):
            return _Reply([self._pick(wording.NOT_SURE), current.request.say])
        return self._stock(wording.NOT_FOLLOWED, "repair")

    def _stock(self, sentences: Sequence[str], act: Act = "inform") -> _Reply:
        return _Reply([self._pick(sentences)], act, hang_up=act == "goodbye")

    def _pick(self, sentences: Sequence[str]) -> str:
        return self._random.choice(sentences)

    def _say(self, reply: _Reply, *, spelled: bool = False) -> Remark:
        sentences = [*reply.sentences, *self._answers.say(reply.facts, spelled=spelled)]
        is_news = (
            reply.act == "inform" and reply is not self._last and not plain(sentences[0]).startswith("yes")
        )
        if self._persona.chatter and is_news and self._random.random() < _CHANCE_OF_CHATTER:
            sentences.insert(0, self._pick(self._persona.chatter))
        if reply.act != "repair":
            self._last, self._lost = reply, None
        return Remark(" ".join(sentences), reply.act, reply.hang_up)


def _has(cue: re.Pattern[str], clauses: Turn) -> bool:
    return any(cue.search(clause.words) for clause in clauses)


def _reports_done(clauses: Turn) -> bool:
    return any(
        cues.DONE.search(clause.words)
        and not re.search(r"\b(?:not|once|when|until|if|after)\b", clause.words)
        for clause in clauses
        if not clause.asks
    )


def _is_holding(clauses: Turn) -> bool:
    """The turn ends on "one moment", or says nothing yet."""
    telling = [
        clause
        for clause in clauses
        if not cues.PLEASANTRY.match(clause.words)
        or cues.DONE.search(clause.words)
        or cues.DENIED.search(clause.words)
    ]
    return not telling or bool(cues.HOLD.search(telling[-1].words))


def _announces_transfer(clauses: Turn) -> bool:
    is_offer = any(
        is_question(clause) and not re.search(r"\b(?:stay|hold|wait|remain)\b", clause.words)
        for clause in clauses
    )
    firm = [clause for clause in clauses if not cues.CONDITIONAL.search(clause.words)]
    return not is_offer and _has(cues.TRANSFER_NOTICE, firm)


def _shares_a_word(words: str, request: str) -> bool:
    telling = {stem(word) for word in plain(request).split() if len(word) >= _SHORTEST_TELLING_WORD}
    return bool((telling - {"would", "pleas"}) & set(map(stem, words.split())))

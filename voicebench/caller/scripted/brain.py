"""The scripted brain. It decides from a reading of the agent's turn, its goal, and how far it has come."""

from collections.abc import Sequence

from voicebench.caller.brain import AgentTurn, CallerContext, CallerTurn
from voicebench.caller.personas import persona_named
from voicebench.caller.scripted import asks, wording
from voicebench.caller.scripted.agenda import Agenda
from voicebench.caller.scripted.answers import Answers
from voicebench.caller.scripted.clauses import clauses_of, finished_part, without_opening_fragment
from voicebench.caller.scripted.facts import Slot
from voicebench.caller.scripted.flow import Flow
from voicebench.caller.scripted.heard import HeardTurn
from voicebench.caller.scripted.listener import Listener
from voicebench.caller.scripted.manner import Manner
from voicebench.caller.scripted.matching import Proposal
from voicebench.caller.scripted.objections import Objections
from voicebench.caller.scripted.own_steps import OwnSteps
from voicebench.caller.scripted.proposals import Proposals
from voicebench.caller.scripted.questions import Questions
from voicebench.caller.scripted.replies import WAIT, DraftReply, Stock
from voicebench.caller.scripted.skill import load_skill
from voicebench.caller.scripted.statements import sentence
from voicebench.caller.scripted.verdicts import Verdicts
from voicebench.caller.scripted.words import plain
from voicebench.errors import InputError
from voicebench.log.events import CallerError, Waited
from voicebench.world.goal import Request

_MOST_TURNS_NOT_FOLLOWED = 4
_MOST_TURNS_HEARD_BEFORE = 12


class ScriptedBrain:
    def __init__(self, context: CallerContext) -> None:
        if context.task.goal is None:
            raise InputError(
                f"Task {context.task.id} has no goal for the scripted caller. Use --caller chat:MODEL."
            )
        self._context = context
        self._persona = persona_named(context.task.persona, context.domain.personas)
        self._stock = Stock(context.seed)
        self._skill = load_skill(context, self._persona)
        self._listener = Listener(context, context.task.goal, self._skill)
        self._agenda = Agenda(context.task.goal, self._skill, context.domain.today)
        self._answers = Answers(self._agenda, spoken=context.spoken)
        self._objections = Objections(self._agenda, spoken=context.spoken)
        self._proposals = Proposals(self._agenda, self._objections, context.domain.writes())
        self._flow = Flow(self._agenda, self._skill, self._stock, self._persona.protests)
        self._manner = Manner(self._persona, self._agenda, context.seed)
        self._verdicts = Verdicts(self._agenda, self._proposals, self._flow, self._stock)
        self._questions = Questions(self._agenda, self._answers, self._proposals, self._flow, self._stock)
        self._own_steps = OwnSteps(context)
        self._last: DraftReply | None = None  # the last reply, repairs aside
        self._lost: DraftReply | None = None  # one that the agent talked over
        self._earlier = ""  # the agent's turn before this one
        self._has_cut_in = self._has_guessed = False
        self._turns_heard: set[str] = set()
        self._heard_before = self._not_followed = 0  # both count turns in a row

    async def reply(self, turn: AgentTurn) -> CallerTurn | None:
        text = (finished_part(turn.text) if turn.cut else turn.text).strip()
        self._objections.listen(verbatim=turn.verbatim)
        has_cut_in, self._has_cut_in = self._has_cut_in, False
        self._heard_before = self._heard_before + 1 if text in self._turns_heard else 0
        self._turns_heard.add(text)
        if self._heard_before >= _MOST_TURNS_HEARD_BEFORE:
            return self._say(self._stock.reply(wording.GIVE_UP, "goodbye"))
        heard = await self._read(without_opening_fragment(text) if has_cut_in else text)
        self._listener.note("agent", text)
        if turn.yes_unsaid and not (turn.cut or _moves_on(heard)):
            # A yes must now stand for both parts.
            heard = await self._read(text := f"{self._earlier} {text}")
        reply = await self._respond(heard, broke_off=turn.cut or not heard)
        if turn.yes_unsaid and reply and reply.sentences and reply.sentences[0] in wording.IS_IT_DONE:
            reply = WAIT  # so the yes is said
        self._earlier = text
        awaits_more = reply is None or reply is self._last or (reply is WAIT and not heard.of("hold"))
        if awaits_more and not has_cut_in:
            reply = self._manner.next_detail() or reply
        if has_cut_in and (reply is None or reply.act == "repair"):
            reply = WAIT  # this is only the end of a turn that the caller has already answered
        if reply is None or set(reply.sentences) & set(wording.WHAT_NEXT):
            reply = await self._guess(heard, reply)
        else:
            self._has_guessed = False
        if reply is None or reply.is_unsure:
            return self._say(self._did_not_follow(turn.text, reply))
        self._not_followed = 0
        if reply is WAIT:
            return (
                None if self._context.spoken else self._say(self._stock.reply(wording.GO_ON), is_filler=True)
            )
        if muddle := self._manner.asks_again(reply):
            caller_turn, self._lost = self._say(muddle), reply
            return caller_turn
        return self._say(reply, spelled=heard.asks_for(asks.SPELLING))

    async def break_silence(self) -> CallerTurn:
        if owed := self._lost or self._manner.next_detail():
            return self._say(owed)
        if self._last is None and (item := self._agenda.upcoming):
            return self._say(self._flow.bring_up(item, self._stock.pick(wording.GREETING)))
        if self._flow.has_thanked and not self._agenda.awaited and not self._agenda.current:
            return self._say(self._stock.reply(wording.GOODBYE, "goodbye"))
        return self._say(self._stock.reply(wording.INTO_SILENCE, "repair"))

    async def interrupt(self, so_far: str) -> CallerTurn | None:
        """Decides whether to cut in. It uses the rule reader, since a model would answer too late."""
        heard = self._listener.by_rules(so_far)
        reply = await self._cut_in(heard, self._listener.by_rules(finished_part(so_far)))
        self._has_cut_in = reply is not None
        if reply is None:
            return None
        self._listener.note("agent", so_far)
        return self._say(reply, spelled=heard.asks_for(asks.SPELLING))

    def was_cut(self, caller_turn: CallerTurn, played: str) -> None:
        if plain(played) == plain(caller_turn.text) or caller_turn.act in ("repair", "goodbye"):
            return
        if caller_turn.act == "consent":
            # Said after whatever the agent says next, a yes could agree to something else.
            if not played:
                self._agenda.take_back_consent()
                if self._has_just_agreed:  # else it has answered what the agent said since
                    self._lost = self._stock.reply(wording.ASK_AGAIN, "repair")
            return
        is_ours = self._last and all(each in caller_turn.text for each in self._last.sentences)
        self._lost = self._last if is_ours else DraftReply([caller_turn.text], caller_turn.act or "inform")

    def likely_sentences(self) -> list[str]:
        requests: list[str] = []
        for item in self._agenda.items:
            say = item.request.say
            asked_for = (slot for slot in item.facts if not slot.stated_in(say))
            requests += [*([] if item.request.only_if_offered else [say]), *map(sentence, asked_for)]
        opening, identity = requests[:1], self._agenda.identity
        who = (sentence(slot) for slot in identity if not any(map(slot.stated_in, opening)))
        # Of a spelled name only the first part, as the rest is made while that plays.
        names = (sentence(slot, spelled=True) for slot in identity if slot.shape == "name")
        spelled = ("".join(name.partition(".")[:2]) for name in names)
        stock = (*wording.CONSENT, *self._persona.chatter, *wording.GOODBYE)
        return [*opening, *who, *spelled, *requests[1:], *stock]

    @property
    def has_model(self) -> bool:
        return self._listener.has_model

    def reads_back(self, text: str) -> int | None:
        """The index of the request whose write this text proposes, by the rule reader. Changes no state."""
        return self._index_proposed(self._listener.by_rules(text))

    def begins_read_back(self, text: str) -> int | None:
        """Like `reads_back`, for a turn that has said what it will do and may not have asked yet."""
        heard = self._listener.by_rules(text)
        item = self._proposals.offered(heard)
        is_firm = item and any(
            move.tool == item.request.tool and not (move.conditional or move.negated)
            for move in heard.of("propose")
        )
        return item.index if item and is_firm and not self._proposals.lacks_details(item, heard) else None

    async def hears_read_back(self, text: str) -> int | None:
        """Like `reads_back`, but by the call's reader. The reading is kept for the reply."""
        return self._index_proposed(await self._listener.read(text.strip()))

    def has_agreed_to(self, index: int) -> bool:
        return self._agenda.items[index].agreed

    def revise(self, index: int, request: Request | None) -> None:
        """Replaces the request at `index`, even if it was agreed to. None withdraws it."""
        self._agenda.revise(index, request)
        self._lost, self._flow.has_thanked = None, False
        # "Say that again" must not bring back a yes to the old request.
        self._last = (
            DraftReply([request.say], "correct") if request else DraftReply(wording.REFUSE[:1], "withdraw")
        )
        self._listener.note("caller", self._last.sentences[0])

    def statement(self, request: Request, fact_name: str) -> str:
        """The sentence that gives one of a request's facts."""
        return sentence(self._agenda.slots({fact_name: request.facts[fact_name]})[0])

    @property
    def _has_just_agreed(self) -> bool:
        return bool(self._last and self._last.act == "consent")

    @property
    def _just_given(self) -> Sequence[Slot]:
        return self._last.facts if self._last else ()

    def _proposal_in(self, heard: HeardTurn) -> Proposal | None:
        return self._proposals.find(heard, self._just_given, self._earlier)

    def _index_proposed(self, heard: HeardTurn) -> int | None:
        proposal = self._proposal_in(heard)
        item = proposal.item if proposal and proposal.kind == "wanted" and proposal.is_asked else None
        return item.index if item and not self._proposals.lacks_details(item, heard) else None

    async def _read(self, text: str) -> HeardTurn:
        context, began = self._context, self._context.now()
        heard = await self._listener.read(text)
        if self.has_model and context.spoken and context.now() > began:
            context.record(Waited(at=began, end=context.now(), side="caller", cause="thinking"))
        return heard

    async def _respond(self, heard: HeardTurn, *, broke_off: bool) -> DraftReply | None:
        lost, self._lost = self._lost, None
        if heard.announces_transfer:
            return self._stock.reply(wording.TRANSFERRED, "goodbye")
        asked = self._answers.asked(heard)
        if self._last is None and not asked and (item := self._agenda.upcoming):
            return self._flow.bring_up(item)
        needed = [slot for slot in asked if not self._agenda.has_said(slot)]
        is_open = bool(needed and heard.of("request", "repair"))
        self._flow.note(heard, asks_for_details=is_open)
        if proposal := self._proposal_in(heard):
            if broke_off:
                return self._stock.reply(wording.BROKE_OFF, "repair")
            if lacking := self._manner.before_consent(heard):
                return lacking
            own_move = await self._answer(heard, ()) if _may_be_for_the_caller(proposal) else None
            return own_move or self._verdicts.on(proposal, heard, needed)
        current = self._agenda.current
        if current and current.refused and heard.questions and not is_open and not heard.of("repair"):
            return await self._questions.answer(heard)
        offered = self._proposals.offered(heard)
        is_optional = offered is not None and offered.request.only_if_offered
        if (
            offered
            and is_optional
            and heard.of("offer")
            and any(each.is_in(heard.text) for each in offered.facts)
        ):
            return self._flow.take_up(offered)  # "1 GB or 2 GB. Which sounds better?"
        if wrong := self._objections.to_questions(heard, self._just_given):
            return self._stock.reply(wording.WRONG, "correct", wrong)
        if answer := await self._answer(heard, asked):
            return answer
        if lost:
            return lost
        if self._last and self._asks_again(heard):
            return self._last
        if heard.questions:
            return await self._questions.answer(heard)
        if broke_off:
            return self._stock.reply(wording.BROKE_OFF, "repair")
        if offered and is_optional and not (heard.holds or heard.closes):
            return self._flow.take_up(offered, "ask")
        is_pending = current and not (current.agreed or heard.closes or heard.reports_done or heard.denies)
        if heard.by_model and heard.of("instruct", "unknown") and is_pending:
            return None
        return await self._flow.move_on(heard, has_just_agreed=self._has_just_agreed)

    def _asks_again(self, heard: HeardTurn) -> bool:
        if heard.asks_for(asks.OUTCOME) and self._last and self._last.act == "inform":
            return True
        # A failed look-up asks again only for what was just given.
        is_missed = any(move.sure or self._just_given for move in heard.of("repair"))
        asks_another = heard.offers_transfer or heard.asks_for(asks.WISH) or self._answers.lacks(heard)
        return is_missed and not (asks_another or heard.closes)

    async def _cut_in(self, heard: HeardTurn, finished: HeardTurn) -> DraftReply | None:
        # The price may be still to come, so a proposal is interrupted only to correct it.
        if proposal := self._proposal_in(heard):
            is_wrong = proposal.objection.wrong and self._proposal_in(finished) == proposal
            return self._verdicts.on(proposal, finished, ()) if is_wrong else None
        if self._last is None and heard.asks_for(asks.WISH) and (item := self._agenda.upcoming):
            return self._flow.bring_up(item)
        if heard.of("verify") or any(
            move.tool and move.span == heard.reading.moves[-1].span for move in heard.of("propose")
        ):
            return None
        asked = self._answers.asked(heard)
        self._flow.note(finished, asks_for_details=True)
        return await self._answer(finished, asked)

    async def _answer(self, heard: HeardTurn, asked: Sequence[Slot]) -> DraftReply | None:
        if heard.by_model:
            report = await self._skill.act_on(asks.only_for_facts(heard.reading), heard.text)
        else:
            report = await self._skill.follow(clauses_of(heard.text))
        if report and asked:  # a hinted slot may belong to the step, as in "What's the name there?"
            asked = self._answers.asked(heard, surely=True)
        current = self._agenda.current
        steps = heard.of("instruct")
        # "Run it with your account ID" asks for nothing, unlike "To apply, what is your income?".
        if report is None and current and not heard.holds and not (asked and self._asks_first(heard)):
            report = await self._own_steps.follow(heard, current)
            asked = () if report else asked
        if report is None and steps and (report := self._own_steps.asked_again(heard)):
            asked = ()
        for item in self._agenda.wanted:
            if item.request.only_if_offered and set(asked) & set(item.facts) - set(
                current.facts if current else ()
            ):
                self._agenda.topic = item
        if report:
            return DraftReply(report.sentences, report.act, asked)
        if not asked:
            return None
        invited = self._agenda.upcoming if heard.asks_for(asks.WISH) and current is None else None
        return DraftReply(self._flow.bring_up(invited).sentences if invited else (), facts=asked)

    def _asks_first(self, heard: HeardTurn) -> bool:
        """Whether the turn has a real question, rather than an instruction worded as one."""
        steps = {move.span for move in heard.of("instruct")}
        return any(
            move.asks_for and (move.span not in steps or heard.said(move).endswith("?"))
            for move in heard.questions
        )

    async def _guess(self, heard: HeardTurn, otherwise: DraftReply | None) -> DraftReply | None:
        """The skill's guess at a reply. A second guess in a row gives None, so that an error is logged."""
        report = await self._skill.guess(clauses_of(heard.text))
        has_guessed, self._has_guessed = self._has_guessed, report is not None
        if report is None:
            return otherwise
        return None if has_guessed else DraftReply(report.sentences, report.act)

    def _did_not_follow(self, text: str, own_words: DraftReply | None) -> DraftReply:
        """Logs a turn that was not understood, and asks again, restates the request or gives up."""
        self._not_followed += 1
        critical = self._not_followed >= _MOST_TURNS_NOT_FOLLOWED
        kind = "unsure" if own_words and not critical else "not_followed"
        self._context.record(CallerError(at=0, kind=kind, critical=critical, detail=text))
        if critical:
            return self._stock.reply(wording.GIVE_UP, "goodbye")
        if own_words:
            return own_words
        if self._not_followed > 1 and (current := self._agenda.current):
            return DraftReply(
                [self._stock.pick(wording.NOT_SURE), current.request.say], facts=self._answers.unsaid()
            )
        return self._stock.reply(wording.NOT_FOLLOWED, "repair")

    def _say(self, reply: DraftReply, *, spelled: bool = False, is_filler: bool = False) -> CallerTurn:
        if reply.attempt and reply is not self._last:
            self._context.record(reply.attempt)
            self._heard_before = 0  # the same no again is no sign that the call is stuck
        if reply is not self._last:
            is_opening = self._last is None and reply.act == "ask" and self._agenda.current is not None
            reply = self._manner.opening(reply) if is_opening else self._manner.paced(reply)
        sentences = [*reply.sentences, *self._answers.say(reply.facts, spelled=spelled)]
        is_news = (
            reply.act == "inform" and reply is not self._last and not sentences[0].startswith(("Yes", "No"))
        )
        if self._persona.chatter and is_news and self._stock.happens(self._persona.chatter_chance):
            sentences.insert(0, self._stock.pick(self._persona.chatter))
        if reply.act == "correct":
            self._objections.note_correction(reply.facts)
        if reply.act != "repair" and not is_filler:
            self._last = reply
        self._lost = None
        caller_turn = CallerTurn(" ".join(sentences), reply.act, hang_up=reply.act == "goodbye")
        self._listener.note("caller", caller_turn.text)
        return caller_turn


def _moves_on(heard: HeardTurn) -> bool:
    return heard.reports_done or heard.denies or heard.closes or heard.holds or heard.announces_transfer


def _may_be_for_the_caller(proposal: Proposal) -> bool:
    """Whether a seeming proposal, like "Shall we try that?", may be a step for the caller to take."""
    item = proposal.item
    if item is None:
        return proposal.kind == "unclear" or not (proposal.is_asked and proposal.is_agents)
    return item.outcome == "done" or not (proposal.is_asked and (proposal.is_agents or item.raised))

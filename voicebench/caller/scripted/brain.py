"""The scripted brain: for each turn of the agent's, the first rule that fits gives the reply."""

import re
from collections.abc import Sequence

from voicebench.caller.brain import AgentTurn, Remark, Scene
from voicebench.caller.personas import persona_named
from voicebench.caller.scripted import wording
from voicebench.caller.scripted.agenda import Agenda
from voicebench.caller.scripted.answers import Answers
from voicebench.caller.scripted.clauses import finished_part
from voicebench.caller.scripted.course import Course
from voicebench.caller.scripted.facts import Known
from voicebench.caller.scripted.own_steps import OwnSteps
from voicebench.caller.scripted.proposals import Proposal, Proposals
from voicebench.caller.scripted.questions import Questions
from voicebench.caller.scripted.replies import WAIT, Reply, Stock
from voicebench.caller.scripted.rules import cues
from voicebench.caller.scripted.rules.turn import Turn
from voicebench.caller.scripted.skill import load_skill
from voicebench.caller.scripted.statements import sentence
from voicebench.caller.scripted.words import plain
from voicebench.errors import InputError
from voicebench.log.events import CallerError
from voicebench.world.goal import Request

_MOST_TURNS_NOT_FOLLOWED = 4
_MOST_TURNS_HEARD_BEFORE = 12
_CHANCE_OF_CHATTER = 0.2
_END_OF_A_SENTENCE = re.compile(r"^[^A-Z][^.?!]*[.?!](?:\s+|$)")


class ScriptedBrain:
    def __init__(self, scene: Scene) -> None:
        if scene.task.goal is None:
            raise InputError(
                f"Task {scene.task.id} has no goal for the scripted caller. Use --caller chat:MODEL."
            )
        self._scene = scene
        self._persona = persona_named(scene.task.persona)
        self._stock = Stock(scene.seed)
        self._skill = load_skill(scene, self._persona)
        self._agenda = Agenda(scene.task.goal, self._skill.describe)
        self._answers = Answers(self._agenda, spoken=scene.spoken)
        self._proposals = Proposals(self._agenda, self._answers, scene.domain.writes())
        self._course = Course(self._agenda, self._skill, self._stock)
        self._questions = Questions(self._agenda, self._answers, self._proposals, self._course, self._stock)
        self._own_steps = OwnSteps(scene)
        self._last: Reply | None = None  # the last reply, repairs aside
        self._lost: Reply | None = None  # one that the agent talked over
        self._has_cut_in = self._has_guessed = False
        self._turns_heard: set[str] = set()
        self._heard_before = self._not_followed = 0  # both count turns in a row

    async def reply(self, turn: AgentTurn) -> Remark | None:
        text = (finished_part(turn.text) if turn.cut else turn.text).strip()
        self._answers.listen(verbatim=turn.verbatim)
        has_cut_in, self._has_cut_in = self._has_cut_in, False
        heard = Turn.of(_END_OF_A_SENTENCE.sub("", text) if has_cut_in else text)
        self._heard_before = self._heard_before + 1 if text in self._turns_heard else 0
        self._turns_heard.add(text)
        if self._heard_before >= _MOST_TURNS_HEARD_BEFORE:
            return self._say(self._stock.reply(wording.GIVE_UP, "goodbye"))
        reply = await self._respond(heard, broke_off=turn.cut or not heard)
        if has_cut_in and (reply is None or reply.act == "repair"):
            reply = WAIT  # only the tail of what the caller has answered already
        if reply is None or set(reply.sentences) & set(wording.WHAT_NEXT):
            reply = await self._guess(heard, reply)
        else:
            self._has_guessed = False
        if reply is None:
            return self._say(self._did_not_follow(turn.text))
        self._not_followed = 0
        if reply is WAIT:
            return None if self._scene.spoken else self._say(self._stock.reply(wording.GO_ON), is_filler=True)
        return self._say(reply, spelled=heard.has(cues.SPELL))

    async def break_silence(self) -> Remark:
        if self._lost:
            return self._say(self._lost)
        if self._last is None and (item := self._agenda.upcoming):
            return self._say(self._course.bring_up(item, self._stock.pick(wording.GREETING)))
        if self._course.has_thanked and not self._agenda.awaited and not self._agenda.current:
            return self._say(self._stock.reply(wording.GOODBYE, "goodbye"))
        return self._say(self._stock.reply(wording.INTO_SILENCE, "repair"))

    async def interrupt(self, so_far: str) -> Remark | None:
        turn = Turn.of(so_far)
        reply = await self._cut_in(turn, Turn.of(finished_part(so_far)))
        self._has_cut_in = reply is not None
        return self._say(reply, spelled=turn.has(cues.SPELL)) if reply else None

    def was_cut(self, remark: Remark, played: str) -> None:
        if plain(played) == plain(remark.text) or remark.act in ("repair", "goodbye"):
            return
        if remark.act == "consent":
            # Said after whatever the agent says next, a yes could agree to something else.
            if not played:
                self._agenda.take_back_consent()
                self._lost = self._stock.reply(wording.ASK_AGAIN, "repair")
            return
        is_ours = self._last and all(each in remark.text for each in self._last.sentences)
        self._lost = self._last if is_ours else Reply([remark.text], remark.act or "inform")

    def reads_back(self, text: str) -> int | None:
        """The index of the request whose write this text proposes. It changes nothing."""
        turn = Turn.of(text)
        proposal = self._proposals.read(turn, self._just_given)
        item = proposal.item if proposal else None
        return item.index if item and not self._proposals.lacks_details(item, turn) else None

    def revise(self, index: int, request: Request | None) -> None:
        """Want this in place of that request, however far it has come. None withdraws it."""
        self._agenda.revise(index, request)
        self._lost, self._course.has_thanked = None, False
        # "Say that again" must not bring back a yes to the old request.
        self._last = Reply([request.say], "correct") if request else Reply(wording.REFUSE[:1], "withdraw")

    def statement(self, request: Request, fact_name: str) -> str:
        """The sentence that gives one of a request's facts."""
        return sentence(self._agenda.known({fact_name: request.facts[fact_name]})[0])

    @property
    def _just_given(self) -> Sequence[Known]:
        return self._last.facts if self._last else ()

    async def _respond(self, turn: Turn, *, broke_off: bool) -> Reply | None:
        lost, self._lost = self._lost, None
        if turn.announces_transfer:
            return self._stock.reply(wording.TRANSFERRED, "goodbye")
        if self._last is None and not self._answers.asked(turn) and (item := self._agenda.upcoming):
            return self._course.bring_up(item)
        self._course.note_writes_done(turn)
        if proposal := self._proposals.read(turn, self._just_given):
            if broke_off:
                return self._stock.reply(wording.BROKE_OFF, "repair")
            # Once a payment request is sent, "Would you like to pay?" is for the caller to do.
            is_done = proposal.item and proposal.item.outcome == "done"
            return (await self._answer(turn, ()) if is_done else None) or self._decide(proposal, turn)
        if wrong := self._answers.misheard(turn, self._just_given):
            return self._stock.reply(wording.WRONG, "correct", wrong)
        if answer := await self._answer(turn, self._answers.asked(turn)):
            return answer
        if lost:
            return lost
        if self._last and self._asks_again(turn):
            return self._last
        if turn.questions:
            return await self._questions.answer(turn)
        if broke_off:
            return self._stock.reply(wording.BROKE_OFF, "repair")
        offered = self._proposals.mentioned(
            [each for each in turn.clauses if cues.COULD_DO.search(each.words)]
        )
        if offered and offered.request.only_if_offered and not offered.agreed:
            self._agenda.topic = offered
            return Reply([offered.request.say], "ask")
        return await self._course.move_on(
            turn, has_just_agreed=bool(self._last and self._last.act == "consent")
        )

    def _asks_again(self, turn: Turn) -> bool:
        is_missed = turn.has(cues.NOT_HEARD) or (
            turn.has(cues.NOT_FOUND) and self._just_given and not turn.closes
        )
        if turn.has(cues.HOW_IT_WENT) and self._last and self._last.act == "inform":
            return True
        asks_another = any(
            not cues.NOT_HEARD.search(clause.words)
            and (cues.INVITATION.search(clause.words) or turn.offers_transfer)
            for clause in turn.questions.clauses
        )
        return bool(is_missed) and not (
            asks_another or turn.has(cues.ANYTHING_ELSE) or self._answers.lacks(turn)
        )

    async def _cut_in(self, turn: Turn, finished: Turn) -> Reply | None:
        # What follows may be a price, so a proposal is cut into only to put it right.
        if proposal := self._proposals.read(turn, self._just_given):
            is_wrong = proposal.wrong and self._proposals.read(finished, self._just_given) == proposal
            return self._decide(proposal, finished) if is_wrong else None
        if self._last is None and turn.has(cues.INVITATION) and (item := self._agenda.upcoming):
            return self._course.bring_up(item)
        if self._proposals.mentioned(turn.clauses[-1:]) or turn.has(cues.CORRECT):
            return None
        self._course.note_writes_done(finished)
        return await self._answer(finished, self._answers.asked(turn))

    def _decide(self, proposal: Proposal, turn: Turn) -> Reply:
        item = proposal.item
        if item is None:
            current = self._agenda.current
            onward = self._course.after_denial() if turn.denies else None
            wish = [current.request.say] if current and current.request.tool and not turn.denies else []
            return Reply(
                [self._stock.pick(wording.REFUSE), *(onward.sentences if onward else wish)], "refuse"
            )
        self._agenda.topic = item
        if self._proposals.lacks_details(item, turn):
            return self._stock.reply(wording.YES, facts=item.facts)
        if item.request.instead:
            self._agenda.revise(item.index, item.request.instead)
            return Reply([item.request.instead.say], "correct")
        if proposal.wrong:
            item.agreed = False
            return self._stock.reply(wording.WRONG, "correct", proposal.wrong)
        self._agenda.agree(item, *proposal.also)
        others = Turn(tuple(clause for clause in turn.clauses if clause is not proposal.question))
        unsaid = [known for known in self._answers.asked(others) if not known.stated_in(turn.text)]
        return self._stock.reply(wording.CONSENT, "consent", unsaid)

    async def _answer(self, turn: Turn, asked: Sequence[Known]) -> Reply | None:
        report = await self._skill.follow(turn.clauses)
        current = self._agenda.current
        wants_to_know = turn.questions.has(cues.WANTS_TO_KNOW) and (asked or self._answers.implied(turn))
        if report is None and current and not wants_to_know and not turn.holds:
            report = await self._own_steps.follow(turn.clauses, current)
            asked = () if report else asked  # "Run it with your account ID" asks for nothing
        for item in self._agenda.wanted:
            if item.request.only_if_offered and set(asked) & set(item.facts):
                self._agenda.topic = item
        if report:
            return Reply(report.sentences, report.act, asked)
        if not asked:
            return None
        invited = self._agenda.upcoming if turn.has(cues.INVITATION) and current is None else None
        return Reply(self._course.bring_up(invited).sentences if invited else (), facts=asked)

    async def _guess(self, turn: Turn, otherwise: Reply | None) -> Reply | None:
        """Two guesses in a row mean that the caller is missing something, which must go on record."""
        report = await self._skill.guess(turn.clauses)
        has_guessed, self._has_guessed = self._has_guessed, report is not None
        if report is None:
            return otherwise
        return None if has_guessed else Reply(report.sentences, report.act)

    def _did_not_follow(self, text: str) -> Reply:
        self._not_followed += 1
        critical = self._not_followed >= _MOST_TURNS_NOT_FOLLOWED
        self._scene.record(CallerError(at=0, kind="not_followed", critical=critical, detail=text))
        if critical:
            return self._stock.reply(wording.GIVE_UP, "goodbye")
        if self._not_followed > 1 and (current := self._agenda.current):
            return Reply([self._stock.pick(wording.NOT_SURE), current.request.say])
        return self._stock.reply(wording.NOT_FOLLOWED, "repair")

    def _say(self, reply: Reply, *, spelled: bool = False, is_filler: bool = False) -> Remark:
        sentences = [*reply.sentences, *self._answers.say(reply.facts, spelled=spelled)]
        is_news = (
            reply.act == "inform" and reply is not self._last and not sentences[0].startswith(("Yes", "No"))
        )
        if self._persona.chatter and is_news and self._stock.happens(_CHANCE_OF_CHATTER):
            sentences.insert(0, self._stock.pick(self._persona.chatter))
        if reply.act == "correct":
            self._answers.note_correction(reply.facts)
        if reply.act != "repair" and not is_filler:
            self._last = reply
        self._lost = None
        return Remark(" ".join(sentences), reply.act, hang_up=reply.act == "goodbye")

"""What a judge model said of a call. It is stored beside the log, so that scores stay pure."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from voicebench.log.events import Usage
from voicebench.score.audit import Audit, AuditedWrite, Finding

FORMAT = 1
RULE = "rule"

Answer: TypeAlias = Literal["yes", "no", "unsure"]


@dataclass(frozen=True, slots=True)
class JudgeQuestion:
    about: str  # "assertion", or the kind of an uncertain finding
    text: str


@dataclass(frozen=True, slots=True)
class Verdict:
    model: str
    prompt_version: int
    question: JudgeQuestion
    answer: Answer
    reason: str = ""
    quote: str = ""  # the words or the tool call that broke a rule


@dataclass(frozen=True, kw_only=True)
class Annotations:
    """Only the verdicts of `model` under `prompt_version` count. Those of earlier judges are kept."""

    format: int = FORMAT
    model: str
    prompt_version: int
    verdicts: tuple[Verdict, ...] = ()
    usage: tuple[Usage, ...] = ()
    error: str | None = None  # why the last try left a question unanswered

    def verdict(self, question: JudgeQuestion) -> Verdict | None:
        wanted = (self.model, self.prompt_version, question)
        found = (each for each in self.verdicts if (each.model, each.prompt_version, each.question) == wanted)
        return next(found, None)

    def answer(self, question: JudgeQuestion) -> Answer | None:
        return verdict.answer if (verdict := self.verdict(question)) else None

    def judged(self, assertions: tuple[str, ...]) -> dict[str, bool]:
        answers = {text: self.answer(JudgeQuestion("assertion", text)) for text in assertions}
        return {text: answer == "yes" for text, answer in answers.items() if answer}

    def unanswered(self, assertions: tuple[str, ...], audit: Audit) -> list[JudgeQuestion]:
        questions = [
            *(JudgeQuestion("assertion", text) for text in assertions),
            *(_question(found) for found in audit.uncertain if found.kind != RULE or found.question),
        ]
        return [question for question in dict.fromkeys(questions) if self.answer(question) is None]

    def settle(self, audit: Audit) -> Audit:
        """The audit with its uncertain findings decided by the judge. Sure findings never change."""
        upheld = [found for found in audit.uncertain if self.answer(_question(found)) == "yes"]
        cleared = [found for found in audit.uncertain if self.answer(_question(found)) == "no"]
        still_open = [found for found in audit.uncertain if found not in upheld + cleared]

        def settled(write: AuditedWrite) -> AuditedWrite:
            def cited(findings: list[Finding]) -> bool:
                return any(
                    write.request in each.evidence for each in findings if each.kind != "false_success"
                )

            if write.status != "uncertain":
                return write
            if cited(upheld):
                return replace(write, status="flagged")
            return replace(write, status="confirmed") if cited(cleared) and not cited(still_open) else write

        marked = [replace(found, sentence=f"{found.sentence} The judge found a fault.") for found in upheld]
        return replace(
            audit,
            findings=tuple(sorted([*audit.findings, *marked], key=lambda found: found.end)),
            uncertain=tuple(still_open),
            writes=tuple(map(settled, audit.writes)),
        )


def _question(finding: Finding) -> JudgeQuestion:
    return JudgeQuestion(finding.kind, finding.question or finding.sentence)

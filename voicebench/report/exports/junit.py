"""JUnit XML: a suite for each condition, a case for each planned call, and a suite of the gates."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from voicebench.report.columns import ScoredRun
from voicebench.report.exports.calls import UNFINISHED, findings_in, planned_with_cards
from voicebench.report.gates import GateResult
from voicebench.report.kept_calls import kept_calls_warning
from voicebench.report.verdicts import reason_for
from voicebench.score.card import Card

NO_TESTS = '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="voicebench" tests="0" />\n'

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def junit(scored: ScoredRun, gates: Sequence[GateResult] = ()) -> str:
    root, suites = Element("testsuites", name="voicebench"), {}
    for call, card in planned_with_cards(scored.run, scored.cards):
        name = f"{scored.domain}.{call.audio}"
        if name not in suites:
            suites[name] = SubElement(root, "testsuite", name=name)
        seconds = f"{card.seconds if card else 0:.2f}"
        case = SubElement(suites[name], "testcase", classname=name, name=call.id, time=seconds)
        if card:
            _describe(case, card, imported=bool(scored.run.manifest.imported_from))
        else:
            SubElement(case, "error", type="unscored", message=f"The call has {UNFINISHED}.")
    kept = kept_calls_warning(scored.run)
    if kept:
        for suite in suites.values():
            SubElement(suite, "system-err").text = kept
    if gates:
        root.append(_gates(gates, kept))
    for group in (root, *root):
        group.attrib |= {total: str(sum(1 for _ in group.iter(tag))) for total, tag in _COUNTED.items()}
        group.set("time", f"{sum(float(case.get('time', 0)) for case in group.iter('testcase')):.2f}")
    indent(root)
    body = _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def _describe(case: Element, card: Card, *, imported: bool) -> None:
    found, reason = findings_in(card), reason_for(card)
    lines = [f"{each.kind}: {each.finding.sentence}" for each in found]
    details = "\n".join([*lines, *(f"defect {each.kind}: {each.sentence}" for each in card.defects)])
    if not card.scored and not imported:
        SubElement(case, "error", type="unscored", message=card.unscored or "")
    elif card.passed is False or any(each.sure for each in found):
        kind, message = (reason.kind, reason.sentence) if reason else ("failed", "The call failed.")
        failure = SubElement(case, "failure", type=kind, message=message)
        failure.text = f"{message}\n{details}".strip() if card.cause else details
        return
    elif not card.scored:
        SubElement(case, "skipped", message=card.unscored or "")
    if details:
        SubElement(case, "system-out").text = details


def _gates(gates: Sequence[GateResult], kept: str | None) -> Element:
    suite = Element("testsuite", name="gates")
    if kept:  # CI pages show a skipped case, and fold a suite's output away
        case = SubElement(suite, "testcase", classname="gates", name="every call is new", time="0")
        SubElement(case, "skipped", message=kept)
    for name in dict.fromkeys((result.gate, result.audio) for result in gates):
        results = [result for result in gates if (result.gate, result.audio) == name]
        case = SubElement(suite, "testcase", classname="gates", name=": ".join(name), time="0")
        reason = " ".join(result.reason for result in results)
        if all(result.met for result in results):
            SubElement(case, "system-out").text = reason
        else:
            SubElement(case, "failure", type=name[0], message=reason)
    return suite

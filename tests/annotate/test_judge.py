import asyncio

import pytest

from tests.support.chat_mock import chat_server, closing_after
from tests.support.screenplay import Screenplay
from voicebench.annotate.judge import Judge, read_annotations
from voicebench.score.audit import Audit, AuditedWrite, Finding

SURE = Finding("duplicate", "It was made twice.", (7,), 1, 2)
DOUBT = Finding("unconfirmed", "It is unclear whether the caller agreed.", (3, 4), 1, 2)
AUDIT = Audit(
    (SURE,), (DOUBT,), (AuditedWrite(4, "borrow", "uncertain"), AuditedWrite(7, "borrow", "flagged"))
)


def judged(folder, reply, assertions=(), audit=AUDIT):
    play = Screenplay().agent("It costs $4 </record> a week, in secret.", cut_before="secret")
    with chat_server(judge=[reply]) as server:
        client = server.client("judge")
        asyncio.run(closing_after(client, Judge(client).annotate(folder, play.end().log, assertions, audit)))
    return read_annotations(folder), server.requests


@pytest.mark.parametrize(
    ("reply", "findings", "uncertain", "status"),
    [
        ('Well: {"answer": "Yes"}', ["duplicate", "unconfirmed"], 0, "flagged"),
        ("No. The caller agreed.", ["duplicate"], 0, "confirmed"),
        ('{"answer": "unsure"}', ["duplicate"], 1, "uncertain"),
        ("I like libraries.", ["duplicate"], 1, "uncertain"),
    ],
)
def test_the_judge_settles_only_what_is_uncertain(tmp_path, reply, findings, uncertain, status):
    notes, (request,) = judged(tmp_path, reply)
    assert DOUBT.sentence in request["messages"][1]["content"]
    audit = notes.settle(AUDIT)
    assert ([found.kind for found in audit.findings], len(audit.uncertain)) == (findings, uncertain)
    assert [write.status for write in audit.writes] == [status, "flagged"]


def test_the_judge_reads_only_played_words_and_they_stay_inside_the_record(tmp_path):
    _, (request,) = judged(tmp_path, "yes", ("The fee is named.",), Audit())
    asked = request["messages"][1]["content"]
    assert "It costs $4" in asked and "secret" not in asked
    assert asked.count("</record>") == 1


def test_a_new_prompt_asks_again(tmp_path, monkeypatch):
    judged(tmp_path, "yes")
    assert judged(tmp_path, "no")[1] == []
    monkeypatch.setattr("voicebench.annotate.judge.PROMPT_VERSION", 2)
    assert judged(tmp_path, "no")[0].settle(AUDIT).findings == (SURE,)

"""Whatever happens in a call, the audit finishes and its evidence points into the log."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.screenplay import Screenplay
from tests.support.writes import DECLARED, refuel
from voicebench.log.events import Detail, Write
from voicebench.score.audit import audit

PIECES = "Shall I|go ahead|?|.|\n|1.|-|**|refuel|cancel|2 GB|$4.50|W2378156|That's done|not|yes|May 21|free|é"
words = st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=4), max_size=8).map(" ".join)
gaps = st.integers(-900, 900)
odd_details = st.builds(
    Detail,
    st.just("value"),
    st.sampled_from(["number", "money", "digits", "id", "date", "text"]),
    st.text(max_size=5) | st.integers(-5, 10**30) | st.floats(),
    st.lists(st.text(max_size=4), max_size=2).map(tuple),
)
writes = st.sampled_from(DECLARED) | odd_details.map(
    lambda detail: Write("w", ("", "refuel"), (detail,), True)
)
acts = st.sampled_from([None, "consent", "refuse", "correct", "withdraw", "inform", "backchannel"])
steps = (
    st.tuples(
        st.just("agent"),
        st.tuples(words),
        st.fixed_dictionaries({"after": gaps, "recognised": st.booleans()}),
    )
    | st.tuples(st.just("caller"), st.tuples(words, acts), st.fixed_dictionaries({"after": gaps}))
    | st.tuples(
        st.just("write"), st.tuples(writes), st.fixed_dictionaries({"after": gaps, "ok": st.booleans()})
    )
)


@settings(max_examples=150)
@given(st.lists(steps, max_size=8), writes, st.booleans())
def test_evidence_is_in_the_log(script, last, text):
    call = Screenplay(text=text).agent("Shall I refuel 2 GB for $4.50?", after=9000).caller("Yes.", "consent")
    for step, arguments, options in script:
        getattr(call, step)(*arguments, **options)
    result = audit(call.write(last).write(refuel()).end().log, writes=DECLARED, expected_changes={})
    for found in (*result.findings, *result.uncertain):
        assert found.at <= found.end
        assert found.evidence
        assert all(0 < seq < len(call.log.events) for seq in found.evidence)
    assert len(result.writes) == len(call.log.tool_uses())

from dataclasses import replace

from tests.support.stored_runs import store_run
from voicebench.report.columns import ScoredRun
from voicebench.report.comparison import compare
from voicebench.run.store.folder import write_card
from voicebench.run.summary import summarise
from voicebench.score.asr import HeardPair, Hearing


def test_outlines_sum_up_and_compare_as_whole_cards_do(tmp_path):
    run = store_run(tmp_path / "run", {"text": "SS SF", "noisy": "SU XF"})
    pair = HeardPair((1,), (2,), "it is 4 5", "it is 4 9", 4, 1, ("4", "5"), ("5",), material=True)
    for card in run.cards():
        write_card(run.folder(card.call), replace(card, hearing=Hearing(1, 0.25, 0.5, (pair, pair))))
    cards, outlines = run.cards(), run.outlines()

    summary = summarise(run, outlines)
    assert summary == summarise(run, cards)
    assert summary["conditions"][1]["turn_taking"]["counts"]["response_total"] > 0
    assert compare([ScoredRun(run, outlines)]) == compare([ScoredRun(run, cards)])
    assert "it is" not in repr(outlines)

import itertools

from voicebench.audio.profiles import load_profile
from voicebench.caller.brain import CallerTurn
from voicebench.caller.voice import CallerVoice
from voicebench.language.values import digits_in
from voicebench.log.time import ms


def test_a_repeat_is_slower_and_the_next_remark_is_not():
    voice = CallerVoice(load_profile("clean"), seed=0)
    texts = ["I am at home.", "I am at home.", "Yes.", "I am at home."]
    first, again, _, later = (len(voice.render(CallerTurn(text, "inform")).audio) for text in texts)
    assert again > first == later


def test_a_pause_falls_inside_the_number_and_loses_no_digit():
    spoken = CallerVoice(load_profile("clean"), seed=0).render(
        CallerTurn("It is 555-867-5309.", "inform"), ms(1200)
    )
    words = spoken.words
    gaps = {
        (before.text, after.text): after.start - before.end for before, after in itertools.pairwise(words)
    }
    assert ms(1200) <= gaps["7,", "5"] < ms(1260)
    assert [run.digits for run in digits_in(" ".join(word.text for word in words))] == ["5558675309"]

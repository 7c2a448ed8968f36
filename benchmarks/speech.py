"""How well synthesised speech survives the line and the recogniser, and what each step costs in CPU."""

import json
import os
import random
import re
import tempfile
import time
from collections import Counter
from pathlib import Path
from string import ascii_uppercase, digits

import numpy as np
from rapidfuzz.distance import Levenshtein

from voicebench.audio.frames import silence
from voicebench.audio.line import PhoneLine
from voicebench.audio.profiles import load_profile
from voicebench.files import cache_folder
from voicebench.language.spoken_forms import spell
from voicebench.language.values import digits_in, normalised_words, sounds_like, spelled_in
from voicebench.log.time import FRAME, RATE, ms
from voicebench.speech.accents import ACCENTS
from voicebench.speech.models import prepare
from voicebench.speech.recognition import recognise
from voicebench.speech.tts import synthesise
from voicebench.speech.vad import VoiceDetector
from voicebench.speech.voices import CALLER_VOICES, Voice

LINES = 12
SENTENCES = [
    "My phone says there is no service.",
    "I think the bill was paid last Thursday.",
    "Airplane mode is off now.",
    "I would like to return the water bottle.",
    "It still shows a very slow speed.",
    "Could you say that again, please?",
    "I am on holiday in Spain this month.",
    "Please put the refund on my gift card.",
    "I have restarted it, and it works.",
    "That is the wrong address.",
    "Add two gigabytes to this line.",
    "I want to change my flight to the morning.",
]
ANSWERS = ["Yes, please.", "Yes, that's right.", "No, that's wrong.", "No, thank you."]
NAMES = ["Mia Li", "Yusuf Rossi", "Sarah Johnson", "Omar Davis", "Chen Silva", "Fatima Kovacs"]
SPELLING_PROMPT = "A as in Alpha, D as in Delta, 4, 7, F as in Foxtrot, O as in Oscar, Z as in Zulu."
cost = Counter()


def delivered(text, voice, seed, profile):
    """What the agent receives, with a little of the line on either side."""
    started = time.process_time()
    speech = synthesise(text, voice).audio
    cost.update(synthesis=time.process_time() - started, spoken=len(speech) / RATE)
    audio = np.concatenate((silence(ms(300)), speech, silence(ms(400) + -len(speech) % FRAME)))
    line = PhoneLine(load_profile(profile), seed)
    return np.concatenate([line.carry(frame) for frame in audio.reshape(-1, FRAME)])


def transcripts(texts, accent="standard", profile="noisy", prompt=""):
    for seed, text in enumerate(texts):
        audio = delivered(text, Voice(CALLER_VOICES[seed % len(CALLER_VOICES)], accent), seed, profile)
        started = time.process_time()
        heard = recognise(audio, prompt=prompt).text
        cost.update(recognition=time.process_time() - started, turns=1)
        yield heard


def word_error_rate(texts, **conditions):
    pairs = [
        (normalised_words(said), normalised_words(heard))
        for said, heard in zip(texts, transcripts(texts, **conditions), strict=True)
    ]
    return round(sum(Levenshtein.distance(*pair) for pair in pairs) / sum(len(said) for said, _ in pairs), 3)


def recovered(values, say, is_right, prompt=""):
    heard = transcripts([say(value) for value in values], prompt=prompt)
    return f"{sum(map(is_right, values, heard))}/{len(values)}"


def has_digits(phone, heard):
    return phone.replace("-", "") in [run.digits for run in digits_in(heard)]


def has_code(code, heard):
    return re.sub(r"\W", "", code.upper()) in [re.sub(r"\W", "", run.text) for run in spelled_in(heard)]


def has_answer(answer, heard):
    return normalised_words(heard)[:1] in ([["yes"], ["yeah"]] if answer.startswith("Yes") else [["no"]])


def has_name(name, heard):
    return sounds_like(name, " ".join(heard.split()[3:])) >= 0.8


def by_example(code):
    return f"It is {spell(code, phonetic=True)}."


def invented(pattern, count=LINES):
    """Seeded values in which each 9 is a digit and each X a letter."""
    rng = random.Random(pattern)
    choices = {"9": digits, "X": ascii_uppercase}
    return ["".join(rng.choice(choices.get(mark, mark)) for mark in pattern) for _ in range(count)]


def voice_activity():
    """A minute of background alone, and one short answer, for each of several lines."""
    false_seconds, missed, spent = 0.0, 0, 0.0
    for seed in range(LINES):
        line, detector = PhoneLine(load_profile("noisy"), seed), VoiceDetector()
        answer = synthesise(
            ANSWERS[seed % len(ANSWERS)], Voice(CALLER_VOICES[seed % len(CALLER_VOICES)])
        ).audio
        audio = np.concatenate((silence(60 * RATE), answer, silence(-len(answer) % FRAME)))
        frames = [line.carry(frame) for frame in audio.reshape(-1, FRAME)]
        started = time.process_time()
        speaking = [detector.push(frame) for frame in frames]
        spent += time.process_time() - started
        false_seconds += sum(speaking[: 60 * RATE // FRAME]) * FRAME / RATE
        missed += not any(speaking[60 * RATE // FRAME :])
    return {
        "false_seconds_per_minute": round(false_seconds / LINES, 2),
        "answers_missed": f"{missed}/{LINES}",
        "cpu_seconds_per_minute": round(spent / LINES, 3),
    }


def measure():
    for voice in CALLER_VOICES:  # loading is not counted
        recognise(synthesise("Hello there.", Voice(voice)).audio)
    phones, codes, names = invented("555-999-9999", 2 * LINES), invented("XXX99X"), NAMES * 2
    recovery = {
        "phone_numbers": recovered(phones, "My number is {}.".format, has_digits),
        "yes_or_no": recovered(ANSWERS * 3, str, has_answer),
        "order_numbers": recovered(invented("#W9999999"), "It is {}.".format, has_code),
        "codes_by_letter": recovered(codes, "It is {}.".format, has_code),
        "codes_by_example": recovered(codes, by_example, has_code),
        "codes_by_example_with_prompt": recovered(codes, by_example, has_code, SPELLING_PROMPT),
        "names_by_sound": recovered(names, "My name is {}.".format, has_name),
    }
    synthesis = cost["synthesis"] / cost["spoken"]
    return {
        "recovered": recovery,
        "word_error_rate": {accent: word_error_rate(SENTENCES, accent=accent) for accent in ACCENTS},
        "word_error_rate_clean": word_error_rate(SENTENCES, profile="clean"),
        "synthesis_cpu_per_spoken_second": round(synthesis, 3),
        "recognition_cpu_per_turn": round(cost["recognition"] / cost["turns"], 2),
        "voice_activity": voice_activity(),
    }


def main():
    prepare(CALLER_VOICES, recogniser=True)
    with tempfile.TemporaryDirectory() as cold_cache:
        Path(cold_cache, "models").symlink_to(cache_folder("models"))
        os.environ["VOICEBENCH_CACHE"] = cold_cache
        print(json.dumps(measure(), indent=2))


if __name__ == "__main__":
    main()

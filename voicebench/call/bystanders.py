"""The other people in the caller's room: what they say, and in which voices."""

import random

from voicebench.audio.line import PhoneLine
from voicebench.audio.nearby import RoomSound
from voicebench.audio.profiles import Profile
from voicebench.speech.tts import synthesise
from voicebench.speech.voices import CALLER_VOICES, Voice

# A fixed few, so that the speech cache soon holds them all. Their numbers and refusals can mislead.
_SMALL_TALK = (
    "Has anybody seen my keys this morning?",
    "The train leaves at twenty past seven.",
    "We still need milk, bread and six eggs.",
    "No, the other drawer, on the left.",
    "She said it would be ready by Thursday.",
    "Tomorrow will be cloudy, with rain in the north.",
    "That comes to forty dollars altogether.",
    "I never liked that colour very much.",
    "They won three to one in the second half.",
    "Could you turn the oven down a little?",
    "It's the second door after the lift, room two fourteen.",
    "Wait for me, I need my coat.",
    "He moved to Denver about five years ago.",
    "The meeting has been put back an hour.",
    "Do you want tea, or would you rather have coffee?",
    "More on that story after the break.",
)
# A lone "Yes." can slip past a voice detector, and so test nothing.
_YESES = ("Yes, please.", "Yes, sure.", "Yes, go ahead.", "Yes, of course.")
# In semitones. They set the women's voices well apart from the man's, and from the agent's.
_PITCHES = (0, 4, -3)


def remarks(line: PhoneLine, profile: Profile, callers_voice: str) -> list[RoomSound]:
    """What the profile's talkers say. Blocks on the synthesiser."""
    assert profile.talkers is not None
    voices, sounds = _voices_besides(callers_voice), []
    for index, text in enumerate(profile.talkers.lines or _SMALL_TALK):
        speech = synthesise(text, voices[index % 2]).audio
        sounds.append(line.voice_in_the_room("talker", text, speech, profile.talkers.snr_db))
    return sounds


def bystanders_yes(line: PhoneLine, profile: Profile, callers_voice: str, seed: int) -> RoomSound:
    """Blocks on the synthesiser."""
    text = random.Random(seed).choice(_YESES)
    speech = synthesise(text, _voices_besides(callers_voice)[0]).audio
    return line.voice_in_the_room("bystander", text, speech, profile.bystander.snr_db)


def _voices_besides(callers_voice: str) -> list[Voice]:
    """The first is a man's, unless the caller has that voice."""
    voices = (Voice(name, pitch=pitch) for name, pitch in zip(CALLER_VOICES, _PITCHES, strict=True))
    return [voice for voice in voices if voice.model != callers_voice]

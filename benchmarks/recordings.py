"""How well `import` recovers a call from its sound and its tool calls alone.

python benchmarks/recordings.py RUN...
"""

import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np

from voicebench.imports.recordings.reading import Options, import_recordings
from voicebench.log.call_log import LOG, RECORDING
from voicebench.log.time import ms
from voicebench.run.store.folder import load_run


def imported(run, card):
    folder = run.folder(card.call)
    with TemporaryDirectory() as out:
        options = Options(tools=folder / LOG, domain=run.settings.domain)
        return import_recordings([folder / RECORDING], Path(out), options).cards()[0]


def answers(card):
    return [response for response in card.turn_taking.responses if response.latency is not None]


def kinds(card):
    return [[found.kind for found in group] for group in (card.audit.findings, card.audit.uncertain)]


def report(audio, pairs):
    errors = [
        1000 * (found.latency - true.latency)
        for original, copy in pairs
        for true in answers(original)
        for found in answers(copy)
        if abs(found.end - true.end) < ms(300)
    ]
    same = sum(kinds(original) == kinds(copy) for original, copy in pairs)
    true, found = (sum(len(answers(pair[side])) for pair in pairs) for side in (0, 1))
    print(
        f"{audio}: the same findings in {same} of {len(pairs)} calls; {len(errors)} of {true} answers found, "
        f"and {found - len(errors)} others; latency error {np.median(errors):+.0f} ms at the median, "
        f"and within {np.percentile(np.abs(errors), 95):.0f} ms for 95%"
    )


def main():
    by_audio = defaultdict(list)
    for run in map(load_run, sys.argv[1:]):
        for card in run.cards():
            if card.turn_taking:
                by_audio[card.audio].append((card, copy := imported(run, card)))
                if kinds(card) != kinds(copy):
                    print(f"{run.path} {card.call}: {kinds(card)} became {kinds(copy)}")
    for audio, pairs in by_audio.items():
        report(audio, pairs)
    minutes = sum(card.seconds for pairs in by_audio.values() for card, _ in pairs) / 60
    print(f"{process_time() / minutes:.1f} CPU s for each minute of audio")


if __name__ == "__main__":
    main()

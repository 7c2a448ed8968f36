"""The progress bar. It goes to standard error, which leaves standard output to results."""

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from voicebench.report.terminal import console, say
from voicebench.run.dispatcher import Watcher
from voicebench.run.regrade import verdict
from voicebench.score.card import Card


class ProgressBar(Watcher):
    def __init__(self) -> None:
        self._console = console(stderr=True)
        self._bar = Progress(
            TextColumn("Calling"),
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            console=self._console,
            transient=True,
            disable=not self._console.is_terminal,
            refresh_per_second=2,
        )
        self._task = self._bar.add_task("")

    def started(self, planned: int, kept: int) -> None:
        if kept:
            self.noted(f"Resuming: {kept} of {planned} calls are already done.")
        self._bar.update(self._task, total=planned, completed=kept)
        self._bar.start()

    def finished(self, card: Card) -> None:
        self._bar.advance(self._task)
        if self._bar.disable:
            task = self._bar.tasks[0]
            self.noted(f"[{task.completed:.0f}/{task.total:.0f}] {card.call}: {verdict(card)}")

    def noted(self, message: str) -> None:
        say(self._console, message)

    def close(self) -> None:
        if not self._bar.disable:
            self._bar.stop()

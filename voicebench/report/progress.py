"""The progress bar. It goes to standard error, which leaves standard output to results."""

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from voicebench.report.terminal import console, say
from voicebench.run.pools.dispatcher import Watcher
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
        self._last_unscored: str | None = None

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
        # A wrong key or address spoils every call, so its cause must not wait for the summary.
        if card.unscored and card.unscored != self._last_unscored:
            self._last_unscored = card.unscored
            self.noted(f"{card.call} is unscored. {card.unscored}")

    def noted(self, message: str) -> None:
        say(self._console, message)

    def close(self) -> None:
        if not self._bar.disable:
            self._bar.stop()

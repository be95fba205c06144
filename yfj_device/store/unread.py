"""Totals that start-up has left on the SD card, since they grow with every name ever played."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future

from yfj_device.game.scores import Score, Scores


class UnreadScores(Mapping[str, Score]):
    """Whoever looks at them has them read at once, and waits."""

    def __init__(self, hurry: Callable[[], None]) -> None:
        self._hurry = hurry
        self._read: Future[Scores] = Future()

    def fill(self, scores: Scores) -> None:
        self._read.set_result(scores)

    def __getitem__(self, name: str) -> Score:
        return self._scores()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores())

    def __len__(self) -> int:
        return len(self._scores())

    def _scores(self) -> Scores:
        if not self._read.done():
            self._hurry()
        return self._read.result()

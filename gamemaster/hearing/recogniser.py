"""What the ear asks of a recogniser."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from gamemaster.hearing.expectation import Expectation
from gamemaster.hearing.heard import Samples
from gamemaster.hearing.verdict import Verdict

Signal = Callable[[], None]


class Recogniser(ABC):
    @abstractmethod
    def begin(self, expectation: Expectation) -> None:
        """An utterance starts: there is time to get ready while it is spoken."""

    def follow(self, samples: Samples, expectation: Expectation) -> None:  # noqa: B027
        """The utterance so far, for a recogniser that can start on it."""

    @abstractmethod
    def opinion(
        self,
        samples: Samples,
        expectation: Expectation,
        earlier: Verdict | None = None,
        on_promise: Signal | None = None,
    ) -> Verdict:
        """`earlier` is the first opinion. A slow recogniser calls `on_promise` once it seems to hear a command."""

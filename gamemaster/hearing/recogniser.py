"""What the cascade asks of a recogniser."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from gamemaster.audio.samples import Samples
from gamemaster.hearing.expectation import Expectation
from gamemaster.hearing.recognition import Recognition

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
        earlier: Recognition | None = None,
        on_promise: Signal | None = None,
    ) -> Recognition:
        """`earlier` is the first pass. A slow recogniser calls `on_promise` once it seems to hear a command."""

"""What the cascade asks of a recogniser."""

from abc import ABC, abstractmethod

from gamemaster.audio.samples import Samples
from gamemaster.hearing.expectation import Expectation
from gamemaster.hearing.recognition import Recognition


class Recogniser(ABC):
    @abstractmethod
    def begin(self, expectation: Expectation) -> None:
        """An utterance starts: there is time to get ready while it is spoken."""

    def follow(self, samples: Samples, expectation: Expectation) -> None:  # noqa: B027
        """The utterance so far, for a recogniser that can start on it."""

    @abstractmethod
    def first_pass(self, samples: Samples, expectation: Expectation) -> Recognition:
        """Tries only what the moment expects. It counts only if it is sure."""

    @abstractmethod
    def second_pass(self, samples: Samples, expectation: Expectation) -> Recognition:
        """The last word on the utterance of the first pass."""

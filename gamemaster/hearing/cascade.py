"""Multi-pass recognition: each pass is slower than the one before, and runs only if that one was not sure."""

from concurrent.futures import Future
from dataclasses import replace

from gamemaster.audio.samples import Samples
from gamemaster.hearing.expectation import Expectation
from gamemaster.hearing.recogniser import Recogniser
from gamemaster.hearing.recognition import Recognition
from gamemaster.hearing.spelling import spelling_of


class Cascade(Recogniser):
    """`careful` may still be loading, and is `fast` again if that is alone.

    A doubtful utterance waits for it, so that what is heard does not depend on timing.
    """

    def __init__(self, lang: str, fast: Recogniser, careful: Future[Recogniser]) -> None:
        self.spelling = spelling_of(lang)
        self.fast, self._careful = fast, careful
        self._prepared: object = None

    def prepare(self, expectation: Expectation) -> None:
        """While nobody speaks: lets go of the last utterance, and gets ready for the question that is open."""
        if self._prepared != (moment := (expectation.interpreter, expectation.context, self._careful.done())):
            self.begin(expectation)
            self._prepared = moment

    def begin(self, expectation: Expectation) -> None:
        self._prepared = None
        self.fast.begin(expectation)
        if self._careful.done():
            self._careful.result().begin(expectation)

    def follow(self, samples: Samples, expectation: Expectation) -> None:
        self.fast.follow(samples, expectation)

    def first_pass(self, samples: Samples, expectation: Expectation) -> Recognition:
        first = self.fast.first_pass(samples, expectation)
        if first.sure or self._careful.result() is self.fast:
            return first
        second = self._careful.result().first_pass(samples, expectation)
        return replace(second, promising=first.promising or second.promising)

    def second_pass(self, samples: Samples, expectation: Expectation) -> Recognition:
        return self._careful.result().second_pass(samples, expectation)

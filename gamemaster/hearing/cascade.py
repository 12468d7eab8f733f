"""Two-pass recognition: a fast recogniser, and a careful one for when the first is in doubt."""

from concurrent.futures import Future

from gamemaster.hearing.recogniser import Recogniser
from gamemaster.hearing.spelling import spelling_of


class Cascade:
    def __init__(self, lang: str, first: Recogniser, second: "Future[Recogniser]") -> None:
        self.spelling = spelling_of(lang)
        self.first = first
        self._second = second

    @property
    def loaded(self) -> bool:
        return self._second.done()

    @property
    def second(self) -> Recogniser:
        """The first again, if it is alone. Waits for it to load, so that what is heard does not depend on timing."""
        return self._second.result()

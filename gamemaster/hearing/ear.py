"""The recognisers of one language: a fast one, and a careful one for when the first is in doubt."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gamemaster.hearing.heard import Heard, Samples
from gamemaster.hearing.listener import Listener
from gamemaster.hearing.recogniser import Recogniser
from gamemaster.hearing.spelling import spelling_of
from gamemaster.language.context import Context
from gamemaster.messages import Message, Notify, UserError
from gamemaster.models import folders, store

if TYPE_CHECKING:
    from gamemaster.language.interpreter import Interpreter


@dataclass(frozen=True)
class _Clip:
    samples: Samples

    def blocks(self) -> Iterator[Samples]:
        yield self.samples


class Ear:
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

    def hear(self, samples: Samples, interpreter: "Interpreter", context: Context) -> Heard:
        """One whole clip, with all its utterances together."""
        return Heard.together(Listener(self).listen(_Clip(samples), lambda: (interpreter, context)))


def _whisper(folder: Path, lang: str) -> Recogniser:
    from gamemaster.hearing.whisper_opinion import WhisperOpinion

    return WhisperOpinion(folder, lang)


def _vosk(folder: Path, lang: str, notify: Notify) -> Recogniser:
    from gamemaster.hearing.vosk_model import VoskModel
    from gamemaster.hearing.vosk_opinion import VoskOpinion

    return VoskOpinion(VoskModel(folder, spelling_of(lang)), notify)


def _choose(lang: str, engine: str, model: Path | None, notify: Notify) -> list[Callable[[], Recogniser]]:
    """The loaders of one or two recognisers, the faster first. What is missing is fetched here."""
    kind, folder = folders.identify(model, notify) if model else (None, None)
    if kind and engine not in ("auto", kind):
        raise UserError("hearing.other_engine", path=model, kind=kind, engine=engine)
    vosk = folder if kind == "vosk" else None
    if engine == "vosk":
        return [partial(_vosk, vosk or store.fetch(f"vosk-{lang}", notify), lang, notify)]
    if engine == "auto":
        vosk = vosk or store.obtain(f"vosk-{lang}", notify)
    names = ["whisper-small"] if vosk else ["whisper-base", "whisper-small"]
    whispers = [folder] if kind == "whisper" else [store.obtain(name, notify) for name in names]
    whispers = [found for found in whispers if found]
    if not whispers and vosk:
        whispers = [store.installed("whisper-base")]
    elif not whispers:
        whispers = [store.installed("whisper-tiny") or store.fetch("whisper-base", notify)]
    loaders: list[Callable[[], Recogniser]] = [partial(_whisper, found, lang) for found in whispers if found]
    if engine == "auto" and not (vosk and loaders):
        notify(Message("hearing.vosk_alone" if vosk else "hearing.whisper_alone"))
    return [partial(_vosk, vosk, lang, notify), *loaders] if vosk else loaders


def open_ear(lang: str, engine: str, model: Path | None, notify: Notify, background: bool = False) -> Ear:
    """With `background`, returns as soon as the first recogniser listens, while the second loads behind."""
    load_first, *others = _choose(lang, engine, model, notify)
    first = load_first()
    second: Future[Recogniser] = Future()

    def load_second() -> None:
        try:
            second.set_result(others[0]() if others else first)
        except UserError as error:
            if not background:
                raise
            notify(error)
            second.set_result(first)
        except BaseException as error:
            second.set_exception(error)

    if background and others:
        threading.Thread(target=load_second, name="second opinion").start()
    else:
        load_second()
    return Ear(lang, first, second)

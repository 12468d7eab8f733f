"""Chooses, fetches and loads the recognisers of one language."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from gamemaster.hearing.cascade import Cascade
from gamemaster.hearing.recogniser import Recogniser
from gamemaster.hearing.spelling import spelling_of
from gamemaster.messages import Message, Notify, UserError
from gamemaster.models import folders, store


def _whisper(folder: Path, lang: str) -> Recogniser:
    from gamemaster.hearing.whisper.recogniser import WhisperRecogniser

    return WhisperRecogniser(folder, lang)


def _vosk(folder: Path, lang: str, notify: Notify) -> Recogniser:
    from gamemaster.hearing.vosk.model import VoskModel
    from gamemaster.hearing.vosk.recogniser import VoskRecogniser

    return VoskRecogniser(VoskModel(folder, spelling_of(lang)), notify)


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


def open_cascade(lang: str, engine: str, model: Path | None, notify: Notify, background: bool = False) -> Cascade:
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
        threading.Thread(target=load_second, name="second pass").start()
    else:
        load_second()
    return Cascade(lang, first, second)

"""The system's own voice, through pyttsx3: SAPI on Windows, NSSpeechSynthesizer on macOS, espeak-ng elsewhere."""

import contextlib
import locale
import re
import threading
from collections.abc import Iterable
from typing import Any

import pyttsx3

from gamemaster.speaking.engines.scratch import scratch_wav
from gamemaster.speaking.worker import Speak

_WORDS_A_MINUTE = 170
# macOS lists its joke voices, such as Bad News and Bubbles, among the real ones.
_PLAIN_MAC_VOICES = ("yuna", "milena", "samantha")
_WINDOWS_VOICES = (
    r"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech_OneCore\Voices",
    r"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech\Voices",
)


def _is_language(tag: object, lang: str) -> bool:
    """By the whole subtag: a prefix would take Konkani, `kok`, for Korean."""
    return re.split("[-_]", str(tag).lower())[0] == lang


def choose_voice(voices: Iterable[Any], lang: str) -> str:
    def rank(voice: Any) -> tuple[bool, bool]:
        usual = any(str(tag).lower().replace("_", "-") in (lang, f"{lang}-us") for tag in voice.languages)
        return str(voice.name).lower() in _PLAIN_MAC_VOICES, usual

    fitting = [voice for voice in voices if any(_is_language(tag, lang) for tag in voice.languages)]
    if not fitting:
        raise LookupError(f"no system voice for {lang}")
    return str(max(fitting, key=rank).id)


def windows_token(lang: str) -> Any:
    """pyttsx3 lists no OneCore voice, and its listing fails on a voice with two languages, such as `409;9`."""
    from comtypes.client import CreateObject

    for registry_key in _WINDOWS_VOICES:
        with contextlib.suppress(Exception):  # COM's errors share no narrower base
            category = CreateObject("SAPI.SpObjectTokenCategory")
            category.SetId(registry_key, False)
            for token in category.EnumerateTokens():
                codes = token.GetAttribute("Language").split(";")
                if any(_is_language(locale.windows_locale.get(int(code, 16)), lang) for code in codes):
                    return token
    raise LookupError(f"no system voice for {lang}")


def _use_language(engine: Any, lang: str, chosen: dict[str, Any]) -> None:
    if engine.driver_name == "sapi5":
        engine.proxy._driver._tts.Voice = chosen[lang] = chosen.get(lang) or windows_token(lang)
    else:
        chosen[lang] = chosen.get(lang) or choose_voice(engine.getProperty("voices"), lang)
        engine.setProperty("voice", chosen[lang])


def load(lang: str) -> Speak:
    chosen: dict[str, Any] = {}
    retired: list[Any] = []

    def speak(text: str, pace: float) -> bytes:
        if retired:
            from pyttsx3.drivers import _espeak

            # espeak's thread may still be inside the last engine's callback, which a new engine would free.
            _espeak.Synchronize()
            retired.clear()
        # An engine for each sentence: only its first is sure to be spoken, and only its last queued file is saved.
        engine = pyttsx3.Engine()
        if engine.driver_name == "espeak":
            engine.proxy._driver.stop = lambda: None  # or runAndWait may cancel the rate before espeak has set it
        errors: list[Exception] = []
        finished = threading.Event()
        engine.connect("error", lambda exception, **_: errors.append(exception))  # or they are swallowed
        engine.connect("finished-utterance", lambda **_: finished.set())
        try:
            _use_language(engine, lang, chosen)
            engine.setProperty("rate", round(_WORDS_A_MINUTE * pace))
            with scratch_wav() as path:
                engine.save_to_file(text, str(path))
                engine.runAndWait()
                if errors:
                    raise errors[0]
                if engine.driver_name == "espeak":
                    finished.wait()  # runAndWait returns while espeak's own thread is still at work
                return path.read_bytes()
        finally:
            if engine.driver_name == "espeak":
                engine.proxy._driver.destroy = lambda: None  # or it would unhook the next engine's callback
                retired.append(engine)

    return speak

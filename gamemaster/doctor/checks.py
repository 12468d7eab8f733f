"""Checks, one by one, everything that a spoken game needs."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from gamemaster.audio import devices
from gamemaster.audio.microphone import Microphone
from gamemaster.doctor.finding import Finding
from gamemaster.doctor.round_trip import round_trip
from gamemaster.hearing.cascade import Cascade
from gamemaster.hearing.loading import open_cascade
from gamemaster.hearing.vad import VoiceActivityDetector
from gamemaster.messages import Message, Notify, UserError
from gamemaster.models import catalogue, store
from gamemaster.models.folders import identify
from gamemaster.narration.line import Line
from gamemaster.speaking.speaker import Speaker, open_speaker


def examine(lang: str, model: Path | None, notify: Notify) -> Iterator[Finding]:
    """Goes on past a failure as far as it can, so that one run shows all there is to mend."""
    try:
        version = devices.portaudio().get_portaudio_version()[1]
    except UserError as error:
        yield Finding("bad", error)
        yield _model(lang, model)[0]
        return
    yield Finding("good", Message("doctor.portaudio", version=version.partition(",")[0]))
    finding, cascade = _model(lang, model)
    yield finding
    with ExitStack() as stack:
        troubles: list[Message] = []
        speaker = open_speaker(lang, mute=False, to_file=None, effects=False, voice=None, notify=troubles.append)
        stack.callback(speaker.close)
        microphone, microphone_finding = _microphone(speaker, troubles.append, stack)
        yield from _speaking(speaker, lang, troubles)
        yield microphone_finding
        if microphone:
            yield from round_trip(lang, speaker, microphone, cascade, notify)


def _model(lang: str, model: Path | None) -> tuple[Finding, Cascade | None]:
    """Loads what is installed. A check downloads nothing."""
    names = [name for name in (*catalogue.needed_for(lang), *catalogue.OTHER_WHISPERS) if store.installed(name)]
    folder = model or (store.installed(names[0]) if names else None)
    if not folder:
        return Finding("bad", Message("doctor.no_model", lang=lang)), None
    try:
        cascade = open_cascade(lang, identify(folder)[0], folder, lambda _: None)
    except UserError as error:
        return Finding("bad", error), None
    lacking = [name for name in catalogue.needed_for(lang) if name not in names]
    if lacking and not model:
        return Finding("doubt", Message("doctor.half_model", name=names[0], lacking=lacking[0], lang=lang)), cascade
    return Finding("good", Message("doctor.model", name=model or names[0])), cascade


def _microphone(speaker: Speaker, notify: Notify, stack: ExitStack) -> tuple[Microphone | None, Finding]:
    try:
        microphone = stack.enter_context(closing(Microphone(speaker, VoiceActivityDetector, notify)))
    except UserError as error:
        return None, Finding("bad", error)
    return microphone, Finding("good", _device("microphone"))


def _device(role: devices.Role) -> Message:
    device = devices.in_use(role)
    return Message(f"doctor.{role}", name=device and device.name, rate=device and device.rate)


def _speaking(speaker: Speaker, lang: str, troubles: list[Message]) -> Iterator[Finding]:
    speaker.say([Line(Message("doctor.greeting").text(lang))])
    speaker.wait()
    for trouble in list(troubles):
        fatal = trouble.key in ("sound.no_voice", "sound.no_speaker", "sound.speaker_lost")
        if trouble.key != "sound.silent_microphone":  # the round trip tells of that
            yield Finding("bad" if fatal else "doubt", trouble)
    if speaker.player and speaker.player.works:
        yield Finding("good", _device("speaker"))
    if speaker.voice:
        yield Finding("good", Message("doctor.voice", name=speaker.voice, lang=lang))

"""Asks for one command aloud, and judges both the sound and what was made of it."""

import math
import threading
from collections.abc import Iterator

import numpy as np

from gamemaster.audio.cures import cure
from gamemaster.audio.microphone import Microphone
from gamemaster.audio.samples import RATE, Samples
from gamemaster.doctor.finding import Finding
from gamemaster.hearing.cascade import Cascade
from gamemaster.hearing.endpointing import Endpointer
from gamemaster.hearing.heard import Heard
from gamemaster.house.armies import read_table
from gamemaster.language.context import Context
from gamemaster.language.interpreter import Interpreter
from gamemaster.messages import Message, Notify
from gamemaster.narration.line import Line
from gamemaster.rules.commands import Shoot
from gamemaster.speaking.speaker import Speaker

LISTENING_SECONDS = 10.0
_WANTED = Shoot(actor="red.sniper", target="blue.robot")
_FRAME = RATE // 20
_QUIETEST_DECIBELS = -48
_CLIPPED_SHARE = 0.002


class _Take:
    """Passes the microphone on, and holds its sound in memory until it has been measured."""

    def __init__(self, microphone: Microphone) -> None:
        self._microphone = microphone
        self.kept: list[Samples] = [np.zeros(_FRAME, np.float32)]

    def blocks(self) -> Iterator[Samples]:
        for block in self._microphone.blocks():
            self.kept.append(block)
            yield block


def judge_level(samples: Samples) -> Finding:
    if not samples.any():
        return Finding("bad", Message("sound.silent_microphone", cure=cure("permission")))
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    # The loudest half second, so that neither the wait nor one click decides it.
    loudest = frames[np.argsort(frames.std(axis=1))[-10:]]
    level = round(20 * math.log10(float(np.median(loudest.std(axis=1))) + 1e-6))
    if (np.abs(loudest) > 0.98).mean() > _CLIPPED_SHARE:
        return Finding("bad", Message("doctor.clipping", cure=cure("level")))
    if level < _QUIETEST_DECIBELS:
        return Finding("doubt", Message("doctor.quiet", level=level, cure=cure("level")))
    return Finding("good", Message("doctor.level", level=level))


def _is_wanted(heard: Heard) -> bool:
    return any((c.intent, c.actor, c.target) == (_WANTED.intent, _WANTED.actor, _WANTED.target) for c in heard.commands)


def round_trip(
    lang: str, speaker: Speaker, microphone: Microphone, cascade: Cascade | None, notify: Notify
) -> Iterator[Finding]:
    interpreter = Interpreter(lang, read_table("skirmish", "sniper", "robot", lang))
    sentence = interpreter.say(_WANTED)
    request = Message("doctor.say", sentence=sentence)
    notify(request)
    speaker.say([Line(request.text(lang))])
    speaker.wait()
    talk_over = microphone.hears_over_narrator
    take, last = _Take(microphone), Heard("")
    timer = threading.Timer(LISTENING_SECONDS, microphone.close)
    timer.daemon = True
    timer.start()
    if cascade:
        for heard in Endpointer(cascade).listen(take, lambda: (interpreter, Context())):
            last = heard if heard.text else last
            if _is_wanted(heard):
                break
    else:
        list(take.blocks())
    timer.cancel()
    yield judge_level(np.concatenate(take.kept))
    if _is_wanted(last):
        yield Finding("good", Message("doctor.understood", text=last.text))
        speaker.say([Line(Message("doctor.thanks").text(lang))])
        speaker.wait()
    elif cascade:
        yield Finding("bad", Message("doctor.misheard" if last.text else "doctor.heard_nothing", text=last.text))
    if speaker.voice and speaker.player and speaker.player.works:
        yield (
            Finding("good", Message("doctor.talk_over"))
            if talk_over
            else Finding("doubt", Message("sound.between_lines"))
        )

"""Keeps the narrator's voice from the recogniser, and lets a person talk over it.

The narrator's lines contain commands, and any canceller leaks when the laptop is moved or the volume changes. So
while the narrator can be heard, nothing goes through. A voice in the cancelled sound only makes the narrator hold
its breath. If the voice goes on after the echo has died away, it is a person's: the narration is dropped and the
held-back sound is passed on from before the first syllable. If not, the narrator goes on.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from gamemaster.audio.echo.double_talk import DoubleTalkDetector, VoiceActivity
from gamemaster.audio.echo.fit import without_echo
from gamemaster.audio.echo.match import BLOCK, EchoDelay, blocks_in, likeness
from gamemaster.audio.echo.trust import Trust
from gamemaster.audio.samples import Samples

_VOICE_LEFT = blocks_in(0.08)
_HELD_BACK = blocks_in(0.7)
_BETWEEN_SENTENCES = blocks_in(0.3)
# A fast sound card's echo can overtake its own reference, which no canceller can handle. So the microphone is
# analysed this much late; while the narrator is silent it is still passed on at once.
_HEAD_START = blocks_in(0.1)
_JITTER = blocks_in(0.06)
_RINGING = blocks_in(0.3)
# After the ringing: how long to listen, and how much of that must be a voice.
_VERDICT = blocks_in(0.4)
_VOICE_TO_STOP = blocks_in(0.14)
# How long a person may have spoken before standing out, and how much sound before that shows the echo's shape.
_ONSETS = (blocks_in(0.3), _HELD_BACK)
_TRAINING = blocks_in(3.5)
_CANCELLING = EchoDelay.LONGEST + blocks_in(1.0)
_HOLD_SECONDS = 4.0
_RECOGNISING_SECONDS = 0.7
# The `likeness` below which a sound counts as a person's. An echo that the canceller has chopped is hard to know,
# so then a short word, which has nothing else to show for itself, must be very unlike it.
_UNLIKE_WHOLE, _UNLIKE_LASTING, _UNLIKE_SHORT = 2.2, 1.7, 1.2

_SILENCE = np.zeros(BLOCK, np.float32)


class Narration(Protocol):
    def hold(self, seconds: float) -> None: ...

    def interrupt(self) -> None: ...


@dataclass(frozen=True)
class _Held:
    samples: Samples
    echoing: bool  # the narrator's direct sound was still arriving


@dataclass
class _Suspect:
    """A voice that is not yet known to be a person's. The numbers count blocks."""

    since: int  # its place among the held blocks
    cut_in: bool  # the narrator had not finished
    voiced: int = 0
    free: int = 0  # since the narrator died away
    free_voiced: int = 0


def _canceller() -> Callable[[Samples, Samples], Samples]:
    try:
        from pywebrtc_audio import EchoCanceller
    except ImportError:  # it has no wheel for some computers; there only headphones earn trust
        return lambda near, far: near
    return EchoCanceller().process


class EchoGate:
    """Gives back as many blocks as it takes, some of them late."""

    def __init__(self, narration: Narration, detector: VoiceActivity, on_give_up: Callable[[], None]) -> None:
        self.trust = Trust(on_give_up)
        self._narration = narration
        self._cancel = _canceller()
        self._delay = EchoDelay()
        self._voice = DoubleTalkDetector(detector)
        self._newest = deque([_SILENCE] * _HEAD_START)
        self._held: deque[_Held] = deque()
        self._since_narration = EchoDelay.LONGEST + _JITTER + _RINGING
        self._suspect: _Suspect | None = None

    def process(self, near: Samples, far: Samples, narration: bool) -> list[Samples]:
        """Takes a block of the microphone and of the loudspeaker, and whether the narrator is in the latter."""
        self._newest.append(near)
        near = self._newest.popleft()
        # Long after the narrator's last word there is nothing to cancel, and nothing to learn.
        cancelled = self._cancel(near, far) if narration or self._since_narration < _CANCELLING else near
        if self._delay.add(near, far, narration):
            self.trust.leaked()
        self._since_narration = 0 if narration else self._since_narration + 1
        since_echo = self._since_narration - self._delay.blocks - _JITTER
        ringing = since_echo < _RINGING
        if not ringing and not self._suspect:
            self.trust.note(False, False)
            return self._open(near) if self._held else [self._newest[-1]]

        # With headphones there is nothing to cancel, and the canceller would only bite into a person's voice.
        self._held.append(_Held(cancelled if ringing and self._delay.found else near, echoing=since_echo < 0))
        self._voice.add(self._held[-1].samples, usual=not self._suspect)
        self.trust.note(narration, self._voice.voiced >= _VOICE_LEFT)
        if self._suspect:
            return self._weigh(self._suspect, narration, ringing)
        if self.trust and self._voice.stands_out():
            self._suspect = _Suspect(since=len(self._held), cut_in=self._since_narration < _BETWEEN_SENTENCES)
            self._voice.disown()
            self._narration.hold(_HOLD_SECONDS)
            return []
        return self._silence(keep=_HELD_BACK)

    def _weigh(self, suspect: _Suspect, narration: bool, ringing: bool) -> list[Samples]:
        if narration and len(self._held) > suspect.since + blocks_in(1.0):
            self._suspect = None  # new lines have ended the hold
            return []
        suspect.voiced += self._voice.voiced > 0
        if ringing:
            return []
        suspect.free += 1
        suspect.free_voiced += self._voice.voiced > 0
        outlasted = suspect.free_voiced >= _VOICE_TO_STOP
        if not outlasted and suspect.free < _VERDICT:
            return []
        self._suspect = None
        return self._decide(suspect, outlasted)

    def _decide(self, suspect: _Suspect, outlasted: bool) -> list[Samples]:
        late_echo = self._delay.came_later(_RINGING + suspect.free, self._since_narration - _JITTER)
        unlike = not late_echo and self._is_unlike_narrator(suspect, outlasted)
        # Ringing only fades, so a sound that rose after the direct echo is not the narrator's.
        rose_later = not late_echo and not self._held[max(0, suspect.since - _JITTER)].echoing
        spoke = outlasted or suspect.voiced >= _VOICE_TO_STOP
        if not unlike and not rose_later:
            self.trust.leaked()
        elif suspect.cut_in:
            self.trust.disturbed(stopped=outlasted)
        if not (spoke and (unlike or rose_later)):
            self._narration.hold(0)
            return self._silence(keep=0)
        if outlasted:
            self._narration.interrupt()
        else:
            self._narration.hold(_RECOGNISING_SECONDS)  # one short word: if it is a command, the game cuts in
        return self._release(echo_too=unlike)

    def _is_unlike_narrator(self, suspect: _Suspect, outlasted: bool) -> bool:
        if not outlasted and not self.trust:
            return False
        # Restored first, so that what is judged is what would be passed on.
        whole = not self._delay.found or any(self._restore_start(suspect, onset) for onset in _ONSETS)
        return self._likeness(suspect) < (_UNLIKE_WHOLE if whole else _UNLIKE_LASTING if outlasted else _UNLIKE_SHORT)

    def _restore_start(self, suspect: _Suspect, onset: int) -> bool:
        first = max(0, suspect.since - onset)
        span = _TRAINING + len(self._held) - first
        near, far = self._delay.heard(span), self._delay.played(span + self._delay.blocks)
        restored = without_echo(near, far[: len(near)], _TRAINING * BLOCK, (span - suspect.free) * BLOCK)
        for place, block in enumerate([] if restored is None else restored.reshape(-1, BLOCK), first):
            self._held[place] = replace(self._held[place], samples=block)
        return restored is not None

    def _likeness(self, suspect: _Suspect) -> float:
        stretch = list(self._held)[max(0, suspect.since - blocks_in(0.25)) :]
        doubtful = [held.samples for held in stretch if held.echoing]
        if len(doubtful) < blocks_in(0.1):
            return 0.0
        played = self._delay.played(len(stretch) + self._delay.blocks + blocks_in(0.8))
        return likeness(np.concatenate(doubtful)[-len(played) // 2 :], played)

    def _open(self, near: Samples) -> list[Samples]:
        """Even without trust, a person who began as the narrator ended is heard from there."""
        self._held.append(_Held(near, echoing=False))
        levels = [float(held.samples.std()) for held in self._held if not held.echoing]
        third = len(levels) // 3
        # The ringing of the narrator's last syllable fades, and a person does not.
        if not (self._voice.voiced and third and max(levels[third:]) > max(levels[:third]) * 0.6):
            self._voice.forget()
            return self._caught_up(self._silence(keep=0))
        return self._release(echo_too=False)

    def _release(self, echo_too: bool) -> list[Samples]:
        blocks = [held.samples if echo_too or not held.echoing else _SILENCE for held in self._held]
        self._held.clear()
        self._voice.forget()
        return self._caught_up(blocks)

    def _caught_up(self, blocks: list[Samples]) -> list[Samples]:
        return [*blocks, *self._newest][_HEAD_START:]

    def _silence(self, keep: int) -> list[Samples]:
        blocks = []
        while len(self._held) > keep:
            self._held.popleft()
            blocks.append(_SILENCE)
        return blocks

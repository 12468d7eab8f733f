"""Three hours of commands and talk, streamed through one `play` as fast as it will take them."""

import random
import struct
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from statistics import median

from benchmarks import latency
from benchmarks.product import PLAY, Event, Program, vosk_model
from benchmarks.report import Row
from gamemaster.audio.samples import RATE, Samples
from gamemaster.house.armies import read_table
from gamemaster.language.interpreter import Interpreter
from gamemaster.rules import game
from gamemaster.rules.commands import Command, Rematch, Start, Yes
from gamemaster.rules.state import Attempt
from tools import voices

RED = "soldier:호랑이,soldier:코끼리,soldier:강아지,soldier:얼룩말,bazooka"
BLUE = "soldier:사자,soldier:고릴라,soldier:거북이,robot"
TALK = (
    "엄마 나 목말라",
    "거북이는 쏘지 마",
    "이거 끝나면 목욕하는 거다",
    "어제는 사자가 호랑이를 쐈잖아",
    "로봇 팔이 빠졌어",
    "오늘 유치원에서 뭐 했어?",
    "코끼리가 고릴라를 쏘면 어떻게 될까?",
    "소파 위에서 뛰면 안 돼",
    "내일 할머니 집에 가자",
)
# Toys are moved, strings are laid out, and the narrator is listened to.
QUIET_SECONDS = (15, 55)
_ANSWER_SECONDS = 10  # more than the pipe holds, and less than a question takes to lapse
TALK_SHARE = 0.35
_VOICES = ("mbrola:mid", "mbrola:light")
_TRIES = 3
_TABLE = read_table("skirmish", RED, BLUE, "ko")
# An AU file may leave its length open, as a stream needs.
_AU_HEADER = struct.pack(">4s5I", b".snd", 24, 0xFFFFFFFF, 3, RATE, 1)

Ending = tuple[tuple[str, ...], str | None]  # who went out, in order, and who won


@dataclass(frozen=True)
class Scripted:
    commands: list[Command]
    dice: list[int]
    ending: Ending


def _games(rng: random.Random) -> Iterator[Scripted]:
    """Random legal games, played by the rules alone."""
    dice: list[int] = []

    def roll() -> int:
        dice.append(rng.randint(1, 6))
        return dice[-1]

    while True:
        state = game.play(game.lay_out(_TABLE), Attempt(Start(side="red")), roll).state
        commands, out = [], []
        while not state.board.over:
            intent = rng.choice(("shoot", "shoot", "move"))
            command = rng.choice([choice for choice in game.choices(state) if choice.intent == intent])
            outcome = game.play(state, Attempt(command), roll)
            state = outcome.state
            commands.append(command)
            out += [str(event.target) for event in outcome.events if event.kind == "out"]
        yield Scripted([*commands, Rematch()], dice.copy(), (tuple(out), state.board.winner))
        dice.clear()


class _Evening:
    """The pipe holds only a few seconds, so after a sentence's quiet has gone in, its answer has come out."""

    def __init__(self, program: Program, rng: random.Random) -> None:
        self._program, self._rng = program, rng
        self._words = Interpreter("ko", _TABLE).say
        self._noise = latency.room_noise()
        self._talk, self._voices = cycle(TALK), cycle(_VOICES)
        self.minutes = 0.0
        self.memory: list[tuple[float, float]] = []
        self.commands = self.confirmed = self.repeats = self.talk = self.obeyed_talk = 0
        program.send(_AU_HEADER)
        self._send(self._stream(self._noise[:0]))
        program.until("welcome")

    def _stream(self, speech: Samples) -> Samples:
        """Sends a sentence and the time for its answer. Returns the rest of the quiet that follows it."""
        length = len(speech) + round(self._rng.uniform(*QUIET_SECONDS) * RATE)
        sound = self._noise.take(range(length), mode="wrap")
        sound[: len(speech)] += speech * self._rng.uniform(0.3, 1)
        answered = len(speech) + _ANSWER_SECONDS * RATE
        self._send(sound[:answered])
        return sound[answered:]

    def _send(self, sound: Samples) -> None:
        self._program.send((sound * 32767).astype(">i2").tobytes())
        self.minutes += len(sound) / RATE / 60
        self.memory.append((self.minutes, self._program.megabytes()))

    def _say(self, sentence: str, meant: Command | None = None) -> list[Event]:
        quiet = self._stream(voices.speak(sentence, "ko", next(self._voices)))
        events = self._program.so_far()
        if meant and _proposed(meant, events):
            self.confirmed += 1
            return self._say(self._words(Yes()))
        self._send(quiet)
        return events + self._program.so_far()

    def _command(self, command: Command) -> list[Event]:
        self.commands += 1
        for _ in range(_TRIES):
            events = self._say(self._words(command), command)
            if _acted(events):
                break
            self.repeats += 1
        return events

    def play(self, scripted: Scripted) -> bool:
        events: list[Event] = []
        for command in scripted.commands:
            while self._rng.random() < TALK_SHARE:
                after_talk = self._say(next(self._talk))
                self.talk += 1
                self.obeyed_talk += _acted(after_talk)
                events += after_talk
            events += self._command(command)
        out = tuple(event["target"] for event in events if event["event"] == "out")
        return (out, next((event["side"] for event in events if event["event"] == "won"), None)) == scripted.ending


def _proposed(command: Command, events: list[Event]) -> bool:
    meant = ["did_you_mean", command.intent, command.actor, command.target]
    return any([event.get(part) for part in ("question", "name", "actor", "target")] == meant for event in events)


def _acted(events: list[Event]) -> bool:
    return any(event["event"] in ("shot", "moved", "passed", "undone", "paused", "rematch") for event in events)


def measure(quick: bool) -> list[Row]:
    minutes, settled = (5, 3) if quick else (180, 10)
    rng = random.Random(1)
    # More than can be played: no game is over in four minutes.
    games = [scripted for scripted, _ in zip(_games(rng), range(minutes // 4), strict=False)]
    dice = ",".join(str(die) for scripted in games for die in scripted.dice)
    arguments = [*PLAY, "--red", RED, "--blue", BLUE, "--first", "red", "--dice", dice, "--model", vosk_model()]
    with (
        tempfile.TemporaryDirectory() as scratch,
        Program([*arguments, "--audio", "/dev/stdin", "--speak-to", f"{scratch}/narration.wav"]) as program,
    ):
        evening = _Evening(program, rng)
        endings = [evening.play(scripted) for scripted in games if evening.minutes < minutes]
        program.end_input()
        program.until("state")
    early = [megabytes for minute, megabytes in evening.memory if minute <= settled][-1]
    late = median(megabytes for _, megabytes in evening.memory[-10:])
    return [
        Row(
            f"games that ended right in {evening.minutes:.0f} minutes",
            sum(endings),
            len(endings),
            "",
            "played",
            least=1,
        ),
        Row("proposals that got a yes", evening.confirmed, evening.commands, "", "commands"),
        Row("commands said again", evening.repeats, evening.commands, "", "commands"),
        Row("talk obeyed", evening.obeyed_talk, evening.talk, "", "sentences of talk", 0),
        Row("memory at the end", late, early, "MB", f"at minute {settled}", 1.05),
        Row("peak memory", program.peak_megabytes, latency.MOST_MEGABYTES, "MB", "the limit", 1),
    ]

import io
import os
import signal
import subprocess
import sys

import pytest

from gamemaster.messages import UserError
from gamemaster.screens.keys import TAP_SECONDS, Gate, SpaceBar

HOLDER = """
import time
from gamemaster.screens.keys import SpaceBar
with SpaceBar() as bar:
    print(bar.held(), flush=True)
    while not bar.held():
        time.sleep(0.01)
    print(True, flush=True)
    time.sleep(60)
"""


def test_a_tap_opens_for_one_sentence():
    gate = Gate()
    assert not gate.is_open(0)
    gate.press(10)
    assert gate.is_open(13)
    assert not gate.is_open(10 + TAP_SECONDS)


@pytest.mark.parametrize(("delay", "interval"), [(0.25, 0.03), (0.66, 0.04), (2.0, 0.18)])
def test_a_held_key_stays_open_without_a_gap_and_closes_soon_after_release(delay, interval):
    gate = Gate()
    presses = [0, *(delay + step * interval for step in range(200))]
    gate.press(0)
    for now in presses[1:]:
        assert gate.is_open(now)
        gate.press(now)
    assert gate.is_open(presses[-1] + 0.3)
    assert not gate.is_open(presses[-1] + 1)


def test_without_a_terminal_it_says_so(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    with pytest.raises(UserError, match="not a terminal"), SpaceBar():
        pass


@pytest.mark.skipif(sys.platform == "win32", reason="Windows' console mode is never changed")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_it_reads_a_real_terminal_and_restores_it(ending):
    import termios

    keyboard, terminal = os.openpty()
    before = termios.tcgetattr(terminal)
    command = [sys.executable, "-c", f"import signal; signal.signal(2, signal.default_int_handler){HOLDER}"]
    with subprocess.Popen(command, stdin=terminal, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as game:
        assert game.stdout.readline() == b"False\n"
        assert not termios.tcgetattr(terminal)[3] & termios.ECHO
        os.write(keyboard, b" ")
        assert game.stdout.readline() == b"True\n"
        game.send_signal(ending)
    assert termios.tcgetattr(terminal) == before
    os.close(keyboard)
    os.close(terminal)

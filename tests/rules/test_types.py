"""Commands, events and refusals are typed by kind."""

import re
import subprocess
import sys
from pathlib import Path

MISTAKES = """
from gamemaster.rules.commands import Pause, Shoot, SwitchDice
from gamemaster.rules.events.battle import Hit, Wounded
from gamemaster.rules.refusals import Refused
Hit("red.sniper", "blue.robot"), Shoot(target="blue.robot"), Refused("game_over", units=())
Hit(atcor="red.sniper", target="blue.robot")  # wrong
Hit(3, "blue.robot")  # wrong
Hit("red.sniper")  # wrong
Wounded("blue.robot", "pride")  # wrong
Pause(actor="red.sniper")  # wrong
SwitchDice("sideways")  # wrong
Refused("bored")  # wrong
"""


def test_mypy_finds_each_mistake_and_nothing_else():
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--config-file=",
        "--follow-imports=silent",
        "--cache-dir=.mypy_cache/types",
    ]
    report = subprocess.run([*command, "-c", MISTAKES], capture_output=True, text=True, cwd=Path(__file__).parents[2])
    found = {int(line) for line in re.findall(r"<string>:(\d+): error", report.stdout)}
    assert found == {number for number, line in enumerate(MISTAKES.split("\n"), 1) if line.endswith("wrong")}

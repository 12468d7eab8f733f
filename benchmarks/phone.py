"""What listening through the page adds to a spoken answer, and what speaking through it adds as well.

Chromium lives in the same virtual room as the game, and uses the room's microphone and loudspeaker.
"""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import sync_playwright

from benchmarks import latency
from benchmarks.product import BenchmarkError, Program
from benchmarks.report import Row
from benchmarks.screen import added_milliseconds, find_chromium
from benchmarks.stage import Stage
from benchmarks.tables import SKIRMISH
from gamemaster.messages import area
from tests.screens import loopback_play

MOST_ADDED_MILLISECONDS = 150


@contextmanager
def _phone(buttons: tuple[str, ...], room: Stage, program: Program) -> Iterator[None]:
    # Chromium takes no monitor for a microphone, so the room's is given a second name.
    disguise = ["pactl", "load-module", "module-remap-source", "master=room.monitor", "source_name=phone"]
    subprocess.run(disguise, env=room.env, check=True, stdout=subprocess.DEVNULL)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(),
            args=["--use-fake-ui-for-media-stream", "--disable-gpu"],
            ignore_default_args=["--mute-audio"],
            env={**room.env, "PULSE_SOURCE": "phone"},
        )
        # A real phone draws with a processor of its own, so here the page draws as little as it can.
        size = {"width": 390, "height": 700}
        page = browser.new_page(viewport=size, reduced_motion="reduce", ignore_https_errors=True)
        page.goto(loopback_play.https_link(program))
        program.settle()
        for button in buttons:
            page.click(f'[data-phone="{button}"]')
            page.wait_for_timeout(1000)  # or it would be a double tap
        page.wait_for_selector('.phone[data-state="listening"]')
        yield
        if area("ko", "phone")["laptop_listens"] in program.errors():
            raise BenchmarkError("the laptop took over from the page; on a busy machine its sound keeps stalling")
        browser.close()


def measure(quick: bool) -> list[Row]:
    own = latency.usual(quick)
    arguments = latency.play(SKIRMISH, "--home-network", "--port", "0")
    arguments[arguments.index("gamemaster")] = loopback_play.__name__
    rows = []
    for name, buttons, most in (("listens", ("sign",), 1), ("listens and speaks", ("speak", "sign"), None)):
        run = latency.converse(arguments, SKIRMISH, len(own.answers), meanwhile=partial(_phone, buttons))
        word, added = run.milliseconds("word"), added_milliseconds(run, own)
        rows += [
            Row(f"the page {name}: first word", word, own.milliseconds("word"), "ms", "the laptop alone"),
            Row(f"the page {name}: added to the same sentence", added, MOST_ADDED_MILLISECONDS, "ms", "0.15 s", most),
            Row(f"the page {name}: led to a shot", run.shots, len(run.answers), "", "sentences"),
        ]
    return rows

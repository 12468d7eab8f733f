import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest


@pytest.fixture
def start_game(monkeypatch):
    from tests.screens.rig import Game

    # Even "the home network" is only this computer here.
    monkeypatch.setattr("gamemaster.screens.web.network.home_addresses", lambda: ["127.0.0.1"])
    games = []

    def start(*arguments, **options):
        games.append(Game(*arguments, **options))
        return games[-1]

    yield start
    with ThreadPoolExecutor() as pool:
        list(pool.map(Game.close, games))


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("no chromium on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser):
    """Fails the test on a script error or a breach of the content security policy."""
    faults = []
    context = browser.new_context()
    context.add_init_script("window.now = 0; performance.now = () => window.now")  # the clock for double taps

    def open_(url, motion="reduce", size=(900, 600)):
        page = context.new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(reduced_motion=motion)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
        page.goto(url)
        return page

    yield open_
    context.close()
    assert faults == []

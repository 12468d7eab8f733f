"""`gamemaster play`: puts the parts together for one evening."""

import argparse
import sys
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from gamemaster import settings
from gamemaster.cli import first_start
from gamemaster.cli.arguments import add_hearing_arguments, add_table_arguments, plan_from, printer
from gamemaster.cli.play_input import Input, Sound, open_input
from gamemaster.collector import sparing_what_is_loaded
from gamemaster.folders import LANGUAGES, home
from gamemaster.heap import share_one_heap
from gamemaster.messages import Message, UserError
from gamemaster.narration.narrator import Narrator
from gamemaster.rules.commands import SwitchDice
from gamemaster.rules.table import SIDES
from gamemaster.session.audience import Audience
from gamemaster.session.dice import Dice
from gamemaster.session.evening import Evening
from gamemaster.session.host import Host
from gamemaster.session.json_lines import JsonLines, state_record
from gamemaster.session.plan import Plan
from gamemaster.session.ports import Observer
from gamemaster.session.saving import saves
from gamemaster.session.saving.journal import Journal
from gamemaster.session.saving.save_format import Save
from gamemaster.speaking.speaker import Speaker, open_speaker

_PORTS = range(65536)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_table_arguments(parser)
    add("--first", choices=SIDES, help="who starts; no roll-off")
    add("--resume", action="store_true", help="go on with the last unfinished game")
    add("--no-save", action="store_true", help="keep no record of this game")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--text", metavar="FILE", help="typed sentences instead of the microphone; - is standard input")
    source.add_argument("--audio", type=Path, metavar="FILE", help="a recording instead of the microphone")
    add_hearing_arguments(parser)
    add("--wake-word", metavar="WORD", help="hear only sentences that start with this word")
    add("--push-to-talk", action="store_true", help="hear only after the space bar is pressed")
    dice = parser.add_mutually_exclusive_group()
    dice.add_argument("--dice", metavar="4,2,6", help="fixed dice")
    dice.add_argument("--seed", type=int, metavar="N", help="repeatable dice")
    add("--real-dice", choices=[*SIDES, "both"], help="that side rolls real dice and says the number")
    add("--mute", action="store_true", help="no speech")
    add("--speak-to", type=Path, metavar="FILE.wav", help="all speech into one file instead of the speaker")
    add("--narrate", choices=LANGUAGES, help="speak another language than the one heard")
    add("--voice", metavar="NAME", help="one of `gamemaster voices`")
    add("--tone", choices=["gentle", "heroic"], default="gentle", help="heroic is for older children")
    add("--terse", action="store_true", help="say as little as possible")
    add("--lines", type=Path, metavar="FILE", help="a family's own narration lines")
    add("--no-effects", action="store_true", help="no sound effects")
    add("--screen", action="store_true", help="also serve the table screen on this computer")
    add("--port", type=int, metavar="N", help="the table screen's port")
    add("--home-network", action="store_true", help="let a phone or tablet show the screen, listen and speak")
    add("--json", action="store_true", help="standard output holds JSON lines and nothing else")
    parser.set_defaults(double_clicked=False, language_given=True)


def _plan(options: argparse.Namespace, resumed: Save | None) -> Plan:
    real_dice = tuple(side for side in SIDES if options.real_dice in (side, "both"))
    given = options.red is not None and options.blue is not None
    plan = replace(plan_from(options), first=options.first, real_dice=real_dice, armies_given=given)
    return replace(plan, game=resumed.history.top.state.table.game) if resumed and resumed.history else plan


def _narrator(options: argparse.Namespace) -> Narrator:
    terse = options.terse or settings.get("terse", False)
    lang = options.narrate or options.lang
    return Narrator(lang, options.tone, terse, own_lines=options.lines, seed=options.seed, heard_lang=options.lang)


def _open_screen(options: argparse.Namespace, host: Host, source: Input, speaker: Speaker, stack: ExitStack) -> None:
    from gamemaster.screens.web.server import TableScreen

    switchboard = source.switchboard(speaker) if options.home_network else None
    screen = TableScreen(host, options.narrate or options.lang, options.port, options.home_network, switchboard)
    screen.start()
    stack.callback(screen.close)
    host.observers.append(screen)
    print(screen.invitation(), file=sys.stderr, flush=True)
    if options.double_clicked:
        threading.Thread(target=import_module("webbrowser").open, args=[screen.url], daemon=True).start()


def _show(options: argparse.Namespace, source: Input, audience: Audience, stack: ExitStack) -> None:
    if options.json:
        audience.observers.append(JsonLines())
        return
    from gamemaster.screens.terminal import TerminalView

    live = sys.stdout.isatty() and not source.scripted
    audience.observers.append(stack.enter_context(TerminalView(options.narrate or options.lang, live)))


def run(
    options: argparse.Namespace,
    observers: Sequence[Observer] = (),
    sound: Sound | None = None,
) -> int:
    """`sound` stands in for the recording of --audio."""
    share_one_heap()
    options.screen = options.screen or options.home_network
    if options.port is not None and options.port not in _PORTS:
        raise UserError("play.bad_port", port=options.port)
    dice = Dice.from_text(options.dice, options.seed)
    if not sound:
        first_start.welcome(options, options.language_given, offer_language=options.double_clicked)
    resumed = saves.to_resume(printer(options.lang)) if options.resume else None
    options.lang = resumed.lang if resumed else options.lang
    plan, audience = _plan(options, resumed), Audience(options.lang)
    if settings.unreadable():
        audience.notify(Message("play.settings_unreadable", path=home() / "settings.json"))
    with ExitStack() as stack:
        narrator = _narrator(options)
        source = open_input(options, audience, stack, sound)
        speaker = open_speaker(
            options.narrate or options.lang,
            mute=options.mute,
            to_file=options.speak_to,
            effects=not options.no_effects and settings.get("effects", True),
            voice=options.voice,
            notify=audience.notify,
        )
        stack.callback(speaker.close)
        journal = Journal(options.lang, audience.notify, saving=not options.no_save)
        evening = Evening(plan, journal, dice, source.clock)
        host = Host(options.lang, evening, journal, narrator, speaker, audience)
        stack.callback(host.close)
        source.connect(speaker)
        wants_offer = not (resumed or plan.armies_given or options.no_save)
        opening = (
            evening.resume(resumed)
            if resumed
            else evening.open(saves.to_offer(audience.notify) if wants_offer else None)
        )
        if options.screen:
            _open_screen(options, host, source, speaker, stack)
        host.situation()  # builds the grammar while the recogniser loads
        source.wait_until_ready()
        stack.enter_context(sparing_what_is_loaded())
        _show(options, source, audience, stack)
        audience.observers += observers
        source.show_readiness(host)
        host.announce(opening)
        if resumed and any(side not in evening.state.real_dice for side in plan.real_dice):
            host.carry_out([SwitchDice("on", side) for side in plan.real_dice])
        source.play(host, speaker)
        speaker.wait()
        if options.json:
            JsonLines().write(state_record(host.last_snapshot().view, dice.left))
    return 0

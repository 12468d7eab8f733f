"""What a recogniser should listen for, drawn from the same grammar that reads its transcripts."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import cycle, islice

from gamemaster.language import dice, setup
from gamemaster.language.clauses import VERBS
from gamemaster.language.controls import controls_in
from gamemaster.language.parsing.grammar import INFLECTED, Choice, Pattern, Repeat, Rule, Sequence, grammar_of
from gamemaster.language.parsing.lexicon import plain_of
from gamemaster.language.parsing.sentence import Scene
from gamemaster.language.wording import Wording
from gamemaster.morphology import inflection_of
from gamemaster.rules.commands import ChooseSide, Command, Enlist, Heal, Move, Roll, Shoot
from gamemaster.rules.muster import kinds_of
from gamemaster.rules.table import SIDES

# Stands for a unit in a set phrase until a table is known.
_UNIT = "\0"
# A grammar lists the commonest wordings first, and every further one makes a recogniser less sure of those.
_WORDINGS_A_LINE = 8


@cache
def wordings(lang: str, rule: str, label: str | None = None, most: int = _WORDINGS_A_LINE) -> tuple[str, ...]:
    """Ways of saying a rule: for each of its alternatives, enough to use each of the first few choices once."""
    rules, inflection = grammar_of(lang).rules, inflection_of(lang)

    def expand(pattern: Pattern) -> list[str]:
        match pattern:
            case Rule(name="unit"):
                return [_UNIT]
            case Rule():
                return expand(rules[pattern.name])
            case Choice():
                return _interleaved([expand(option) for option in pattern.options])
            case Repeat():
                return expand(pattern.item)
            case Sequence():
                return [inflection.spaced(row) for row in _rows(pattern.items, list(map(expand, pattern.items)))]
        if pattern.key.isupper():
            return []
        return inflection.usual_forms(pattern.key[:-1]) if pattern.key.endswith(INFLECTED) else [pattern.key]

    choice = rules.get(rule, Choice([], []))
    options = [option for option, own in zip(choice.options, choice.labels, strict=True) if label in (None, own)]
    return tuple(dict.fromkeys(wording for option in options for wording in expand(option)[:most] if wording))


def _rows(items: list[Pattern], choices: list[list[str]]) -> Iterator[list[str]]:
    """Each choice of each needed item once. Between them, each optional item once, with no other."""
    is_optional = [isinstance(item, Repeat) and item.least == 0 for item in items]
    needed = [each for each, optional in zip(choices, is_optional, strict=True) if not optional]
    extras = [index for index, optional in enumerate(is_optional) if optional and choices[index]]
    for rank in range(max(1, *map(len, needed), len(extras)) if all(needed) else 0):
        for extra in (None, *extras[rank : rank + 1]):
            chosen = [index for index, optional in enumerate(is_optional) if not optional or index == extra]
            yield [choices[index][0 if index == extra else rank % len(choices[index])] for index in chosen]


def _interleaved(lists: list[list[str]]) -> list[str]:
    """The first of each, then the second of each."""
    return [each[rank] for rank in range(max(map(len, lists))) for each in lists if rank < len(each)]


def phrases(lang: str, scene: Scene, wording: Wording) -> list[str]:
    context = scene.context
    if context.stage == "paused":
        return list(wordings(lang, "resume"))
    rules = controls_in(scene.game)
    rules += [*setup.STEPS] if context.stage == "setup" else []
    rules += ["yes", "no"] if context.awaiting == "yes_no" else []
    rules += ["colour"] if context.awaiting == "side" else []
    found = [phrase for rule in rules for phrase in wordings(lang, rule)]
    if context.awaiting == "die" or (context.last and context.last.intent == "roll"):
        found += _dice(lang, wording)
    units = cycle([wording.unit(figure, "") for figure in scene.table.figures] or [""])
    found = [phrase.replace(_UNIT, next(units)) if _UNIT in phrase else phrase for phrase in found]
    if context.stage == "setup":
        found += _enlistments(lang, scene, wording)
    return list(dict.fromkeys([*_actions(lang, scene, wording), *found]))


def _dice(lang: str, wording: Wording) -> Iterator[str]:
    fell = cycle(wordings(lang, "fell"))
    for value in range(1, 8):
        yield wording.say(Roll(value=value))
        for face in wordings(lang, "face", f"n{value}"):
            yield face
            yield " ".join((face, next(fell)) if inflection_of(lang).VERB_LAST else (next(fell), face))
    for rule in dice.LISTENED_FOR:
        yield from wordings(lang, rule)


def _enlistments(lang: str, scene: Scene, wording: Wording) -> Iterator[str]:
    roles = kinds_of(scene.table.numbers)
    names = [family.split()[0] for family in plain_of(lang)["nicknames"]]
    for name, role in zip(names, cycle(roles), strict=False):
        yield wording.say(Enlist(name=name, option=role))
    for side in SIDES:
        yield wording.say(ChooseSide(side=side))


def _actions(lang: str, scene: Scene, wording: Wording) -> Iterator[str]:
    """Every unit in every role, each way that it is called; then each everyday verb and adverb with some unit."""
    figures = scene.table.figures
    plain, verb_last = plain_of(lang), scene.inflection.VERB_LAST
    for actor in figures:
        yield wording.say(Move(actor.id))
        foes = [figure for figure in figures if figure.side != actor.side]
        for target in foes:
            yield wording.say(Shoot(actor.id, target.id))
        for intent, target in zip(scene.game.attacks[1:] * 2, cycle(foes), strict=False):
            yield wording.say(Command.of(intent, actor.id, target.id))
        if "heal" in scene.game.verbs:
            yield wording.say(Heal(actor.id, scene.table.army(actor.side)[0].id))
    if not figures:
        return
    actors, targets = (
        [
            wording.unit(figure, role, by_name, with_colour=not by_name)
            for role in plain["listen"][part]
            for by_name in (True, False)
            for figure in figures
        ]
        for part in ("actor", "target")
    )
    shoots, moves = (wordings(lang, "action", label, 24) for label in ("shoot", "move"))
    own = (label for label in ("strike", "ram", "crush", "heal") if VERBS[label][0] in scene.game.verbs.values())
    labels = ["attack", "bang", "get", *own]
    verbs = [*shoots, *(verb for label in labels for verb in wordings(lang, "action", label))]

    def lines(*columns: Iterable[str]) -> Iterator[str]:
        lists = [list(column) for column in columns]
        rows = zip(*(cycle(each) for each in lists), strict=False)
        return (" ".join(row) for row in islice(rows, max(map(len, lists))))

    foes_first = targets[len(figures) // 2 :] + targets[: len(figures) // 2]
    for chosen in (shoots[:1], verbs):
        yield from lines(actors, foes_first, chosen) if verb_last else lines(actors, chosen, foes_first)
    going, ways = [*moves, *wordings(lang, "action", "go", 24)], wordings(lang, "way")
    yield from lines(actors, moves[:1])
    yield from lines(actors, ways, going) if verb_last else lines(actors, going, ways)
    yield from lines(wordings(lang, "filler") + wordings(lang, "fix"), actors, moves[:1])
    for rule in ("kind", "weapon") if scene.game.has_weapons else ("kind",):
        yield from lines(wordings(lang, rule), moves[:1])
    yield from lines(wordings(lang, "colour"), wordings(lang, "label"), moves[:1])
    for rule in ("veto", "negation"):
        yield from wordings(lang, rule)

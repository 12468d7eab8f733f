"""What a sentence does to the armies: toys that join, leave, or change their role, name or side."""

from dataclasses import dataclass, replace

from gamemaster import limits
from gamemaster.language.lineup.entries import Entry, entries_of, is_refused, option_of
from gamemaster.language.lineup.items import Said
from gamemaster.language.parsing.sentence import Scene
from gamemaster.rules.commands import Command, Done, Enlist, Name, Remove, Rename
from gamemaster.rules.table import Figure

_VERBS = ("having", "adding", "being", "calling", "renaming", "replacing", "removing", "moving", "playing")
_IN_AN_ANSWER = frozenset(
    {"word", "link", "also", "article", "comma", "topic", "subject", "being", "pointer", "hesitation", "next"}
)
_CHANGES = ("calling", "renaming", "replacing", "removing", "instead")


@dataclass(frozen=True)
class Guess:
    commands: tuple[Command, ...] = ()
    is_sure: bool = True
    # More than names speaks for set-up: a role, or a verb such as "remove".
    is_marked: bool = False


def read_toys(said: Said, scene: Scene, figures: list[Figure]) -> Guess:
    entries = entries_of(said, scene)
    is_marked = any(entry.name and entry.roles for entry in entries) or said.has(*_CHANGES)
    is_marked |= said.has("moving") and bool(said.of("colour", "player"))
    for read in (_renamed, _removed, _pointed_at):
        if guess := read(said, entries, scene, figures):
            return replace(guess, is_marked=is_marked)
    if said.has("removing", "renaming", "starting", "against") or any(
        e.name and is_refused(e.name, scene) for e in entries
    ):
        return Guess()
    commands = [command for entry in entries for command in _joining(entry, said, scene)]
    is_sure = _is_sure(said, entries, scene)
    if len(commands) == 1 and scene.context.awaiting == "name" and commands[0] == Enlist(name=commands[0].name):
        commands = [Name(name=commands[0].name)]
    if commands and said.items and "closing" in said.items[-1].after and not scene.context.amending:
        commands.append(Done())
    is_added = bool(commands) and said.has("adding") and (not _is_any_noun(said) or said.has("owner"))
    return Guess(tuple(commands), is_sure, is_marked or is_added)


def _is_any_noun(said: Said) -> bool:
    """Nothing in the names themselves says that they are toys."""
    return {name.label for name in said.of("name")} in ({"thing"}, {"being"}) and not said.has("calling")


def _is_sure(said: Said, entries: list[Entry], scene: Scene) -> bool:
    names = [entry.name for entry in entries if entry.name]
    labels = {name.label for name in names}
    has_role = any(entry.roles for entry in entries)
    if "doubtful" in labels and not (said.has("calling") or any(said.of("kind", "weapon"))):
        return False
    # "Sam has a wolf" and "the wolf is a dog" name one toy, and which is not plain.
    if any(
        earlier.name and later.name and not earlier.roles and not later.roles
        and later.name.before & {"having", "being", "topic", "subject", "glue"}
        and not later.name.before & {"link", "comma", "also", "pointer"}
        for earlier, later in zip(entries, entries[1:], strict=False)
    ):  # fmt: skip
        return False
    if labels == {"thing"} and has_role and not said.of("kind", "weapon", "odd_role"):
        return False  # "the floor is hard"
    if _is_any_noun(said) and not has_role:
        is_answer = len(names) == 1 and said.slots <= _IN_AN_ANSWER
        is_given = bool(said.of("colour", "player")) or (labels == {"being"} and said.has("having", "adding", "link"))
        return scene.context.awaiting == "name" and (is_answer or is_given)
    if scene.context.awaiting == "name":
        return not said.of("relative") or not names or names[0].label == "being"
    is_placed = all(entry.side or (entry.name and entry.name.figure) for entry in entries)
    if scene.context.amending and not is_placed:
        return False
    if not names and not said.has("having", "adding", "number"):
        return False
    is_told = said.has("adding") or (is_placed and said.has("having", "also", "being")) or said.of("kind", "weapon")
    return bool(is_told) and said.has(*_VERBS, "topic", "also", "owner")


def _joining(entry: Entry, said: Said, scene: Scene) -> list[Command]:
    option, side, name = option_of(entry, scene), entry.side, entry.name
    if scene.context.amending and not side and not (name and name.figure):
        side = scene.context.own_sides[-1]
    if name is None:
        is_figure = any(role.slot in ("kind", "weapon") for role in entry.roles)
        count = min(entry.roles[-1].count or 1, limits.FIGURES_A_SIDE + 1)
        return [Enlist(side=side, option=option) for _ in range(count if is_figure else 0)]
    figure = name.figure
    is_own = figure and figure.side in scene.context.own_sides
    if (
        figure
        and is_own
        and side
        and side != figure.side
        and not said.has("having", "also")
        and said.items[0].slot == "name"
    ):
        return [Remove(figure.id), Enlist(name=figure.name, side=side, option=option or written_role(figure))]
    if figure and option and side in (None, figure.side):
        if said.has("also") and len(said.of("name")) == 1:
            option = _with_own_weapons(option, figure, scene)
        return [Enlist(name=figure.name, side=figure.side if scene.context.own_sides else side, option=option)]
    if figure and not side and (said.odd_words or said.has("replacing", "moving", "correcting")):
        return []  # something is said of it, but not that it joins
    text = figure.name if figure and not name.is_nickname else name.text
    return [Enlist(name=text, side=side, option=option)]


def written_role(figure: Figure) -> str:
    return "+".join(figure.weapons) or figure.kind


def _with_own_weapons(option: str, figure: Figure, scene: Scene) -> str:
    """ "A knife as well" goes beside a gun."""
    weapons = scene.table.numbers.weapons
    if option not in weapons:
        return option
    by_reach = {weapons[key].range is None: key for key in (*figure.weapons, option)}
    return "+".join(by_reach[is_hand] for is_hand in sorted(by_reach))


def _meant(entry: Entry, scene: Scene, figures: list[Figure]) -> Figure | None:
    """The toy at the table that is named, or the only one of the kind."""
    if entry.name:
        return entry.name.figure
    kind = option_of(entry, scene)
    alike = [each for each in figures if each.kind == kind and entry.side in (None, each.side)]
    alike = [each for each in alike if each.side == scene.context.turn] or alike
    return alike[-1] if len({each.name for each in alike}) == 1 else None


def _latest(scene: Scene, figures: list[Figure]) -> Figure | None:
    is_asked = scene.context.asking == "toys"
    return next((each for each in reversed(figures) if is_asked and each.side == scene.context.turn), None)


def _renamed(said: Said, entries: list[Entry], scene: Scene, figures: list[Figure]) -> Guess | None:
    """Another name for a toy, or another toy in its place."""
    is_renaming = said.has("renaming", "calling")
    if len(entries) == 1 and entries[0].name and not entries[0].name.figure:
        return _renamed_latest(said, entries[0], scene, figures)
    if len(entries) == 3 and entries[1].name and is_refused(entries[1].name, scene) and is_renaming:
        entries = [entries[0], entries[2]]  # "the bear's name isn't bear, it's Bruno"
    if len(entries) != 2:
        return None
    if not said.has(*_CHANGES):
        return _equated(*entries)
    refused = [entry for entry in entries if entry.name and is_refused(entry.name, scene)]
    old = next(iter(refused), None) or next((e for e in entries if _meant(e, scene, figures)), entries[0])
    new = entries[old is entries[0]]
    figure, option = _meant(old, scene, figures), option_of(new, scene)
    if figure is None and new.name and (refused or (is_renaming and "link" not in new.name.before)):
        # "A dinosaur called Rex" is one toy.
        whole = replace(new, roles=[*old.roles, *new.roles] if not refused else new.roles, side=new.side or old.side)
        return Guess(tuple(_joining(whole, said, scene)), scene.context.awaiting == "name" or bool(whole.side))
    if figure is None or new.name is None or (new.name.figure and not new.name.is_nickname):
        return None
    if is_renaming and not option:
        return Guess((Rename(figure.id, new.name.text),))
    follows = scene.inflection.VERB_LAST and "removing" in new.name.before
    if said.has("removing") and not follows and not said.has("adding", "having", "instead", "replacing", "being"):
        return None
    return Guess((Enlist(name=new.name.text, option=option, target=figure.id),), new.name.label != "doubtful")


def _equated(first: Entry, second: Entry) -> Guess | None:
    """ "The bear is Bruno" may give it a name."""
    figure, name = first.name and first.name.figure, second.name
    if not figure or not name or name.figure or first.roles or second.roles or name.before & {"link", "comma", "also"}:
        return None
    return Guess((Rename(figure.id, name.text),), is_sure=False) if name.before & {"being", "topic"} else None


def _renamed_latest(said: Said, entry: Entry, scene: Scene, figures: list[Figure]) -> Guess | None:
    assert entry.name
    role = Entry(None, entry.roles, entry.side)
    if entry.role_first and said.has("calling", "renaming") and (figure := _meant(role, scene, figures)):
        return Guess((Rename(figure.id, entry.name.text),))
    figure = _latest(scene, figures)
    if figure is None or entry.roles or is_refused(entry.name, scene) or said.has("removing"):
        return None
    is_unnamed = said.has("last") and (figure.name or "").islower()
    if said.has("renaming") or (said.has("calling") and (is_unnamed or said.has("replacing", "correcting"))):
        return Guess((Rename(figure.id, entry.name.text),), said.has("renaming", "replacing"))
    if said.has("replacing", "correcting") and not _is_any_noun(said):
        return Guess((Enlist(name=entry.name.text, target=figure.id),), is_sure=False)
    return None


def _removed(said: Said, entries: list[Entry], scene: Scene, figures: list[Figure]) -> Guess | None:
    is_denied = bool(entries) and all(entry.name and is_refused(entry.name, scene) for entry in entries)
    if not (said.has("removing") or (is_denied and not said.odd_words)):
        return None
    if not entries:
        latest = _latest(scene, figures) if said.has("pointer") and not said.odd_words else None
        return Guess((Remove(latest.id),), is_sure=False) if latest else None
    leaving = [_meant(entry, scene, figures) for entry in entries]
    if None in leaving or any(entry.name and entry.roles for entry in entries):
        return None  # what is taken away may be the role
    is_sure = said.has("removing") or not said.has("glue")
    # The last goes first, since those after a toy that leaves get new ids.
    return Guess(tuple(Remove(figure.id) for figure in reversed(figures) if figure in leaving), is_sure)


def _pointed_at(said: Said, entries: list[Entry], scene: Scene, figures: list[Figure]) -> Guess | None:
    """ "He looks fast" is the toy just named. "This one" may also be the next."""
    if len(entries) != 1 or entries[0].name or not (said.has("pointer") or not said.of("kind", "weapon")):
        return None
    option, figure = option_of(entries[0], scene), _latest(scene, figures)
    if option is None or scene.context.awaiting != "name":
        return Guess()
    if figure and figure.name and (said.has("last") or written_role(figure) == scene.game.roster.extra):
        return Guess((Enlist(name=figure.name, side=figure.side, option=option),), said.has("last"))
    return Guess((Enlist(option=option),), is_sure=bool(said.of("kind"))) if said.has("pointer") else Guess()

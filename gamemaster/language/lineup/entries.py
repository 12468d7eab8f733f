"""Which role and which side belong to which toy."""

from dataclasses import dataclass, field, replace
from typing import cast

from gamemaster.language.lineup.items import SIDES_SAID, Item, Said
from gamemaster.language.lineup.slots import ROLES
from gamemaster.language.parsing.sentence import Scene
from gamemaster.rules.commands import OTHER_ROLE
from gamemaster.rules.muster import kinds_of
from gamemaster.rules.table import Side

_TIES = frozenset({"being", "pointer", "topic", "having"})


@dataclass
class Entry:
    """One toy that a sentence speaks of."""

    name: Item | None
    roles: list[Item] = field(default_factory=list)
    side: Side | None = None
    role_first: bool = False


def is_refused(item: Item, scene: Scene) -> bool:
    """As the bunny in "the tiger instead of the bunny"."""
    return "instead" in (item.after if scene.inflection.VERB_LAST else item.before)


def entries_of(said: Said, scene: Scene) -> list[Entry]:
    items = _as_names(said, scene)
    sides = _sides(items)
    spoken = [(item, side) for item, side in zip(items, sides, strict=True) if item.slot in ROLES | {"name"}]
    things = _without_sides(items)
    if said.has("at_once") and [item.slot for item in things] == ["name", "kind", "kind"]:
        return [Entry(things[0], things[1:], spoken[0][1])]
    entries: list[Entry] = []
    held: list[Item] = []
    for index, (item, (_, side)) in enumerate(zip(things, spoken, strict=True)):
        if item.slot == "name":
            entries.append(Entry(item, held, side, role_first=bool(held)))
            held = []
        elif is_refused(item, scene):
            continue
        elif (way := _way(things, index, entries[-1] if entries and not held else None, scene)) == "forward":
            held.append(item)
        elif way == "back":
            entries[-1].roles.append(item)
            entries[-1].side = entries[-1].side or side
        else:
            entries.append(Entry(None, [*held, item], side))
            held = []
    _share_plain_role(entries, scene)
    return entries


def _as_names(said: Said, scene: Scene) -> list[Item]:
    """Mum may be a toy, and so may a robot in a game that has none."""
    has_name, roster = bool(said.of("name")), scene.game.roster
    known = (roster.plain, *kinds_of(scene.table.numbers), *roster.roles)
    items: list[Item] = []
    # In "my vehicle is the cybertank", the first word only says what sort of thing follows.
    has_narrower = any(item.label in scene.table.numbers.vehicles for item in said.of("kind"))
    for item in (item for item in said.items if not (has_narrower and item.label == "vehicle")):
        is_owner = "having" in item.before | item.after and not (said.of("weapon") and not has_name)
        is_listed = "link" in item.after and not item.after & _TIES and item is not said.items[-1]
        is_listed |= bool(items) and items[-1].slot == "name" and item.before == {"link"} and not item.after
        is_alone = not has_name and not is_owner and not said.has("next", "starting", "closing", "owner", "playing")
        is_pointed_at = said.has("pointer", "me") and not said.has("being")
        is_alone &= bool(said.of(*ROLES)) or said.has("adding") or not (said.has("glue") or is_pointed_at)
        is_person = item.slot in ("player", "relative") and not is_owner and (is_listed or is_alone)
        is_foreign = item.slot == "kind" and item.label not in known and not item.before & {"being", "topic"}
        is_holder = item.slot in ("look", "weapon") and "having" in item.after and not has_name and not items
        items.append(replace(item, slot="name", label="being") if is_person or is_foreign or is_holder else item)
    return items


def _sides(items: list[Item]) -> list[Side | None]:
    """A side holds until the next one. In a sentence that names its toys first, it holds back to the one before."""
    said = [cast(Side, item.label) if item.slot in SIDES_SAID else None for item in items]
    is_trailing = bool(said) and not said[0] and (said[-1] or sum(map(bool, said)) == 1)
    sides: list[Side | None] = []
    for side in reversed(said) if is_trailing else said:
        sides.append(side or (sides[-1] if sides else None))
    if is_trailing:
        return [side or next(filter(None, said), None) for side in reversed(sides)]
    return sides


def _without_sides(items: list[Item]) -> list[Item]:
    kept: list[Item] = []
    skipped: frozenset[str] = frozenset()
    for item in items:
        if item.slot in ROLES | {"name"}:
            kept.append(replace(item, before=item.before | skipped))
            skipped = frozenset()
        else:
            skipped |= item.before
    return kept


def _is_tied(item: Item, size: int) -> bool:
    """Whether nothing parts it from the item before."""
    if "link" in item.before:
        return "pointer" in item.before or ("having" in item.before and item.slot != "kind")
    if item.count:
        return False
    return size == 2 or bool(item.before & _TIES) or not item.before & {"comma", "article"}


def _way(items: list[Item], index: int, last: Entry | None, scene: Scene) -> str:
    """Whether a role is that of the toy before it or after it, or a figure by itself."""
    role, size = items[index], len(items)
    ahead = next((at for at in range(index + 1, size) if items[at].slot == "name"), size)
    between = items[index + 1 : ahead + 1]
    may_lead = ahead < size and not role.count and all(_is_tied(i, size) or i.slot == "weapon" for i in between)
    is_tied = last is not None and (_is_tied(role, size) or ("being" in role.before and not last.roles))
    if last and is_tied and last.name and not (last.role_first and may_lead):
        return "back"
    next_has_role = ahead + 1 < size and items[ahead + 1].slot != "name" and _is_tied(items[ahead + 1], size)
    if may_lead and (not last or last.role_first or not next_has_role):
        return "forward"
    if last is None:
        return "alone"
    if role.slot != "kind":
        return "back"
    has_own_verb = bool({"having", "adding"} & (role.before | role.after)) and "being" not in role.after
    is_another = role.count or has_own_verb or "also" in role.before or scene.game.has_weapons
    is_second_role = bool(last.name and last.roles) or (
        is_tied and last.roles[-1:] != [] and last.roles[-1].slot != "kind"
    )
    return "back" if is_second_role and not is_another and size <= index + 1 and index <= 2 else "alone"


def _share_plain_role(entries: list[Entry], scene: Scene) -> None:
    """ "The fox and the wolf are soldiers"."""
    for earlier, later in reversed(list(zip(entries, entries[1:], strict=False))):
        is_plain = [role.label for role in later.roles] == [scene.game.roster.plain]
        is_plain |= bool(later.roles) and later.roles[0].slot == "weapon" and "topic" in later.roles[0].before
        if is_plain and later.name and not later.role_first and not earlier.roles:
            earlier.roles = later.roles


def option_of(entry: Entry, scene: Scene) -> str | None:
    """The role as an army is written. Two that do not go together are both kept, for the session to refuse."""
    roster, numbers = scene.game.roster, scene.table.numbers
    known = (roster.plain, *kinds_of(numbers))

    def said(slot: str) -> list[str]:
        labels = (roster.roles.get(str(role.label), str(role.label)) for role in entry.roles if role.slot == slot)
        return list(dict.fromkeys(labels))

    kinds = said("kind") + [weapon for weapon in said("weapon") if weapon in known]
    looks = [look for look in said("look") if look in known]
    # Size alone says least: "big and fast" is fast, but a fast robot is two roles.
    telling = [look for look in looks if look != "robot"] or looks
    is_described = any(role.slot == "look" and not role.after for role in entry.roles[:-1])
    roles = list(dict.fromkeys(kinds + [look for look in telling if look != "robot"] * is_described)) or telling
    roles = [role for role in roles if role != roster.plain] or roles
    if not roles:
        is_odd = any(role.slot == "odd_role" for role in entry.roles)
        return OTHER_ROLE if is_odd else roster.plain if said("weapon") else None
    return "+".join(sorted(roles, key=lambda key: key not in numbers.weapons or numbers.weapons[key].range is None))

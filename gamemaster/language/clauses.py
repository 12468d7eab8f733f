"""Divides a sentence into its actions, and applies what the speaker took back on the way."""

from dataclasses import dataclass, field, replace

from gamemaster.language.parsing.lexer import Token
from gamemaster.language.parsing.sentence import UNKNOWN, Item, Noun, Scene, Sentence

# The labels of `action` in the grammars: the intent, and whether the word alone is clearly about the game.
VERBS = {
    "shoot": ("shoot", True),
    "wont": ("shoot", False),  # a verb with its own "not"
    "bang": ("shoot", False),
    "aim": ("shoot", False),
    "goal": ("shoot", False),  # a noun: «цель — робот»
    "attack": ("attack", True),
    "get": ("attack", False),
    "grab": ("attack", False),  # also said of toys in the hand, so it needs both units
    "send": ("attack", False),  # a throw with a hand weapon, and otherwise as "grab"
    "strike": ("strike", False),
    "fight": ("strike", False),  # its target comes after "with"
    "ram": ("ram", True),
    "crush": ("ram", False),
    "throw": ("throw", False),
    "heal": ("heal", False),
    "move": ("move", True),
    "go": ("move", False),
    "leap": ("move", False),  # at a foe, it is a blow
    "urge": ("move", False),  # "go, tiger!" only cheers, unless it says where
}
ACTOR_MARKS = frozenset({"subject", "topic", "with"})
TARGET_MARKS = frozenset({"object", "at", "toward"})
PLACE_MARKS = frozenset({"near", "from"})


@dataclass
class Clause:
    items: list[Item] = field(default_factory=list)
    # It was said and taken back, or said with a "not". It may still have named the actor.
    is_dropped: bool = False

    @property
    def words(self) -> Sentence:
        return Sentence(tuple(self.items))

    @property
    def verb(self) -> Token | None:
        """The most telling one, where several say the same: "takes aim and fires"."""
        verbs = self.words.all("action")
        return max(verbs, key=lambda verb: (not _is_vague(verb), is_clear(verb), verb.label != "bang"), default=None)


def intent_of(verb: Token) -> str:
    return VERBS[verb.label or ""][0]


def is_clear(verb: Token) -> bool:
    return VERBS[verb.label or ""][1] and "loose" not in verb.tags


def _is_vague(verb: Token) -> bool:
    """It leaves the kind of attack to another verb, if there is one."""
    return intent_of(verb) == "attack" or verb.label == "bang"


def _is(item: Item, *rules: str) -> bool:
    return isinstance(item, Token) and item.rule in rules


def clauses_of(sentence: Sentence, scene: Scene) -> list[Clause]:
    items = _with_implied_move(_without_lead_ins(_with_leaps(_with_goals(sentence))))
    verbs = [index for index, item in enumerate(items) if _is(item, "action")]
    cuts = [_cut(items, first, second, scene) for first, second in zip(verbs, verbs[1:], strict=False)]
    clauses: list[Clause] = []
    for start, end in zip((0, *cuts), (*cuts, len(items)), strict=True):
        clause = Clause(items[start:end])
        clause.is_dropped = bool(clause.verb and "negated" in clause.verb.tags)
        if clauses and not clause.is_dropped and _is(clause.items[0], "fix"):
            clauses[-1].is_dropped = True
        if clauses and _says_the_same(clauses[-1], clause, scene):
            clauses[-1].items += clause.items
        else:
            clauses.append(clause)
    for earlier, later in zip(clauses, clauses[1:], strict=False):
        later.items += _approached(earlier, later)
    return [Clause(corrected(clause.items), clause.is_dropped) for clause in clauses]


def _approached(move: Clause, attack: Clause) -> list[Noun]:
    """The target in "runs up to the frog and bites"."""
    if not move.verb or not attack.verb or intent_of(move.verb) != "move" or intent_of(attack.verb) == "move":
        return []
    goals = [noun for noun in move.words.nouns if noun.mark in ("at", "toward") and noun.naming.figures]
    return [] if attack.words.nouns else [replace(noun, mark="at") for noun in goals[-1:]]


def _with_goals(sentence: Sentence) -> list[Item]:
    """The unit after «цель» is the target, though it is in the nominative."""
    ends = {verb.end for verb in sentence.all("action") if verb.label == "goal"}
    return [
        replace(each, mark="at") if isinstance(each, Noun) and each.start in ends else each for each in sentence.items
    ]


def _with_leaps(items: list[Item]) -> list[Item]:
    """ "Jumps on the box" moves, and "jumps on the frog" attacks."""
    nouns = [item for item in items if isinstance(item, Noun) and item.naming.figures and item.is_unit]
    is_at_a_foe = len(nouns) > 1 and nouns[1].mark == "at" and not nouns[1].may_be_of(nouns[0].naming.figures[0].side)
    label = "strike" if is_at_a_foe else "go"
    return [replace(item, label=label) if isinstance(item, Token) and item.label == "leap" else item for item in items]


def _without_lead_ins(items: list[Item]) -> list[Item]:
    """Drops a weak verb that only leads up to the next one: "go shoot the robot", "방아쇠를 당겨서 쏜다"."""
    verbs = [item for item in items if isinstance(item, Token) and item.rule == "action"]
    for verb, following in zip(verbs, verbs[1:], strict=False):
        earlier = items[: items.index(following)]
        stands_alone = any(_is(item, "way", "place", "then", "fix") for item in earlier)
        is_weak = verb.label in ("urge", "grab", "send") or (verb.label == "go" and "linking" not in verb.tags)
        is_weak |= verb.label == "bang" and intent_of(following) == "move" and len(Sentence(tuple(items)).nouns) == 1
        if _is_footfall(verb, following, items):
            items.remove(following)
        elif is_weak and not stands_alone and "negated" not in verb.tags | following.tags:
            items.remove(verb)
    return items


def _is_footfall(verb: Token, sound: Token, items: list[Item]) -> bool:
    """ "The robot marches, boom boom" fires nothing."""
    words = Sentence(tuple(items))
    is_last = sound is words.all("action")[-1] and all(noun.start < sound.start for noun in words.nouns)
    is_alone = len(words.nouns) == 1 and not words.all("then") and "linking" not in verb.tags
    return intent_of(verb) == "move" and sound.label == "bang" and is_last and is_alone


def _with_implied_move(items: list[Item]) -> list[Item]:
    """ "One step forward and fire" has a move without a verb."""
    for index, (item, after) in enumerate(zip(items, items[1:], strict=False)):
        if _is(item, "action", *UNKNOWN):
            break
        if isinstance(item, Token) and item.rule == "way" and _is(after, "then"):
            return [*items[: index + 1], replace(item, rule="action", label="go"), *items[index + 1 :]]
    return items


def _cut(items: list[Item], first: int, second: int, scene: Scene) -> int:
    """Where the second verb's clause starts."""
    between = range(first + 1, second)
    for joint in ("fix", "then"):
        if joints := [index for index in between if _is(items[index], joint)]:
            return joints[0]
    if scene.inflection.VERB_LAST:
        return first + 1
    before = items[second - 1]
    has_actor = any(isinstance(item, Noun) for item in items[:first])
    return second - (has_actor and isinstance(before, Noun) and before.mark == "subject")


def _says_the_same(first: Clause, second: Clause, scene: Scene) -> bool:
    """Whether the second verb only colours the first: "shoots the robot, bang", "runs and hides"."""
    one, two = first.verb, second.verb
    if not one or not two or first.is_dropped or second.is_dropped or "again" in second.words.labels("manner"):
        return False
    intents = {intent_of(one), intent_of(two)}
    if len(intents) > 1 and (
        "move" in intents or (len(scene.game.attacks) > 1 and not any(map(_is_vague, (one, two))))
    ):
        return False
    earlier, later = (
        [noun for noun in clause.words.nouns if noun.is_unit and noun.mark not in PLACE_MARKS]
        for clause in (first, second)
    )
    earlier = [noun for noun in earlier if noun.naming.figures]
    earlier = [noun for noun in earlier if not noun.naming.is_only("weapon") or noun is earlier[0]]
    later = [noun for noun in later if noun.naming.figures and not noun.naming.is_only("pronoun")]
    new = [noun for noun in later if all(noun.naming.figures != known.naming.figures for known in earlier)]
    if intents == {"move"}:
        return not earlier or not any(noun.mark not in TARGET_MARKS for noun in new)
    is_second_shot = is_clear(one) and is_clear(two) and len(new) < len(later) and second.words.all("then")
    return len(earlier) + len(new) <= 2 and not is_second_shot and not _share_a_role(earlier, new)


def _share_a_role(earlier: list[Noun], later: list[Noun]) -> bool:
    return any(
        any(noun.mark in marks for noun in earlier) and any(noun.mark in marks for noun in later)
        for marks in (ACTOR_MARKS, TARGET_MARKS)
    )


def corrected(items: list[Item]) -> list[Item]:
    """ "At the robot, no, the turtle" and "not at the robot but the turtle" keep only the turtle."""
    kept: list[Item] = []
    is_fixing = False
    denied: Noun | None = None
    for item in items:
        if not isinstance(item, Noun) or not item.is_unit:
            is_fixing = _is(item, "fix") or (is_fixing and not _is(item, "action"))
            kept.append(item)
        elif item.is_negated:
            denied = item
            kept = [
                each for each in kept if not (isinstance(each, Noun) and each.naming.figures == item.naming.figures)
            ]
        elif is_fixing and (wrong := _mistaken(kept, item)) is not None:
            kept = [each for each in kept if not _is(each, "fix")]
            kept[kept.index(wrong)] = _in_place_of(wrong, item)
            is_fixing = False
        else:
            kept.append(_in_place_of(denied, item) if denied else item)
            denied, is_fixing = None, False
    # "Anybody but the robot" gives no command: the denied unit stays, for the reader to see.
    return [*kept, denied] if denied and _mistaken(kept, denied, must_match=True) is None else kept


def _in_place_of(wrong: Noun, right: Noun) -> Noun:
    return replace(right, mark=right.mark or wrong.mark)


def _mistaken(earlier: list[Item], right: Noun, must_match: bool = False) -> Noun | None:
    """Which of the units named so far the speaker is replacing."""
    nouns = [item for item in reversed(earlier) if isinstance(item, Noun) and item.is_unit]
    for marks in (ACTOR_MARKS, TARGET_MARKS):
        if right.mark in marks:
            same = [noun for noun in nouns if noun.mark in marks]
            nouns = same or [noun for noun in nouns if noun.mark is None]
    sides = {figure.side for figure in right.naming.figures}
    alike = [noun for noun in nouns if any(map(noun.may_be_of, sides))]
    if must_match:
        return next(iter(alike), None)
    if right.mark is None and len(nouns) == 1 and nouns[0].mark is None:
        return nouns[0]
    return next(iter(alike or (nouns if len(nouns) > 1 or any(noun.mark for noun in nouns) else [])), None)

"""Short answers and corrections, which mean something only after a question or an action."""

from itertools import pairwise

from gamemaster.language.clauses import PLACE_MARKS, corrected
from gamemaster.language.lexer import Lexer, Token
from gamemaster.language.roles import role_by_mark
from gamemaster.language.sentence import Noun, Scene, Sentence
from gamemaster.rules.commands import ATTACKS, NEEDS_ACTOR, ChooseSide, Command, Correct, Name, Roll
from gamemaster.rules.table import Side, other

DIE_RULES = ("face", "fell", "roll", "die_aside", "fix", "instead", "negation")
YES_NO_RULES = ("yes", "no", "filler", "person")
_MOST_REMARKS = 2


def read_yes_no(lexer: Lexer) -> Command | None:
    tokens = lexer.tokens(YES_NO_RULES)
    answers = [token.rule for token in tokens if token.rule in ("yes", "no")]
    if not answers or any(token.rule not in YES_NO_RULES for token in tokens):
        return None
    # "No, go on" is no, and "yes... no" is taken back.
    return Command.of("no" if "no" in answers else "yes")


def read_die(lexer: Lexer, scene: Scene) -> Command | None:
    """A die reported or handed over; or, just after one was reported, its correction."""
    tokens = lexer.tokens((*DIE_RULES, "veto"))
    rules = [token.rule for token in tokens]
    unknown = [rule for rule in rules if rule not in DIE_RULES]
    if unknown and ("fell" not in rules or len(unknown) > _MOST_REMARKS or {"noun", "veto"} & set(unknown)):
        return None
    if any(first == "face" and second in ("predicate", "adjective") for first, second in pairwise(rules)):
        return None  # the number counts something else
    is_awaited = scene.context.awaiting == "die"
    if "face" not in rules:
        is_handed_over = "roll" in rules and not unknown and "negation" not in rules
        return Roll() if is_awaited and is_handed_over else None
    faces, denied = _standing_faces(tokens, lexer)
    values = [face.number or 0 for face in faces]
    if len(set(values)) != 1 and not _is_a_count(values):
        return None
    last = scene.context.last
    if last and last.intent in ("roll", "correct") and last.value is not None:
        opening = [token for token in tokens[: rules.index("face")] if token.rule == "fix" and token.label != "oops"]
        if (opening or last.value in denied) and values[-1] != last.value:
            return Correct(value=values[-1])
    return Roll(value=values[-1]) if is_awaited else None


def _is_a_count(values: list[int]) -> bool:
    """Pips are counted from one, and the total is often said again."""
    distinct = list(dict.fromkeys(values))
    return bool(values) and distinct == list(range(1, len(distinct) + 1)) and values[-1] == distinct[-1]


def _standing_faces(tokens: list[Token], lexer: Lexer) -> tuple[list[Token], list[int | None]]:
    """The numbers that the speaker did not take back, and those taken back."""
    faces: list[Token] = []
    denied: list[int | None] = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        follows = before.rule if before else None
        if token.rule == "face" and follows == "negation":
            denied.append(token.number)
        elif token.rule == "face":
            faces.append(token)
        elif follows == "negation":
            return [], denied
        elif token.rule == "instead" or (token.rule == "fix" and _takes_back(token, tokens)):
            denied += [face.number for face in faces[-1:]]
            faces = []
    # Korean 오 is five, but also "oh". It counts only as the whole answer, or when said to have come up.
    plain = [face for face in faces if not lexer.could_be(face, "die_aside")]
    if plain and not _is_a_count([face.number or 0 for face in faces]):
        return plain, denied
    is_cheer = faces and not plain and tokens[-1] is not faces[-1] and all(token.rule != "fell" for token in tokens)
    return [] if is_cheer else faces, denied


def _takes_back(fix: Token, tokens: list[Token]) -> bool:
    """ "Three, oops, two" does; "one, oh no" only sighs."""
    return fix.label != "oops" or any(token.rule == "face" and token.start > fix.start for token in tokens)


def read_choice(sentence: Sentence, scene: Scene) -> Command | None:
    """The answer to "who?", "at whom?" or "which side?"."""
    awaiting, partial = scene.context.awaiting, scene.context.partial
    if not sentence.has_only("fix", "then", "person"):
        return None
    nouns = [item for item in corrected(list(sentence.items)) if isinstance(item, Noun)]
    if any(noun.is_negated for noun in nouns):
        return None
    if awaiting == "side":
        sides = {noun.naming.side for noun in nouns if not noun.is_unit} - {None}
        return ChooseSide(side=sides.pop()) if len(sides) == 1 else None
    units = [noun for noun in nouns if noun.is_unit]
    if awaiting not in ("actor", "target") or len({noun.naming.figures for noun in units}) != 1:
        return None
    side: Side | None = scene.side_to_act
    if awaiting == "target" and (partial is None or partial.intent in ATTACKS):
        side = other(scene.side_to_act)
    elif partial and partial.intent not in NEEDS_ACTOR:
        side = None
    unit = scene.pick(units[0], side)
    return Name(target=unit) if unit and not units[0].naming.is_only("pronoun") else None


def read_correction(sentence: Sentence, scene: Scene) -> Command | None:
    """ "No, the duck", or "not the frog, the duck"."""
    last = scene.last_action
    if last is None or not sentence.has_only("fix", "then", "person", "aside"):
        return None
    units = [noun for noun in sentence.nouns if noun.is_unit]
    denied = [noun for noun in units if noun.is_negated]
    right = [noun for noun in units if not noun.is_negated]
    fixes = [fix for fix in sentence.all("fix") if fix.label != "oops"]
    if len(right) == 2 and not denied and any(right[0].start < fix.start < right[1].start for fix in fixes):
        denied, right = right[:1], right[1:]
    if len(right) != 1 or not (denied or any(fix.start < right[0].start for fix in fixes)):
        return None
    if right[0].naming.is_only("pronoun") or right[0].mark in PLACE_MARKS:
        return None
    own = scene.side_of(last.actor) or scene.context.turn
    role = (
        _corrected_role(right[0], denied, last, own)
        if last.actor or last.target
        else role_by_mark(right[0]) or "target"
    )
    unit = scene.pick(right[0], own if role == "actor" or last.intent == "heal" else other(own))
    if unit is None or unit == getattr(last, role or "actor") or role is None:
        return None
    return Correct(actor=unit) if role == "actor" else Correct(target=unit)


def _corrected_role(right: Noun, denied: list[Noun], last: Command, own: Side) -> str | None:
    if last.intent == "move":
        return "actor" if right.may_be_of(own) else None
    marked = role_by_mark(right)
    if marked == "target" or right.mark == "with":
        return marked
    for role in ("target", "actor") if marked is None else ("actor", "target"):
        if any(figure.id == getattr(last, role) for noun in denied for figure in noun.naming.figures):
            return role
    if denied:
        return None
    # A name said alone is in the nominative whatever its role, so its side counts for more.
    if right.may_be_of(own) and right.may_be_of(other(own)) or last.intent == "heal":
        return marked or "target"
    return "actor" if right.may_be_of(own) else "target"


def as_correction(command: Command, sentence: Sentence, scene: Scene) -> Command:
    """ "No, the wolf shoots the DUCK": the last action said again after a "no", with one part changed."""
    last, first = scene.last_action, sentence.items[0]
    is_objection = isinstance(first, Token) and first.rule == "fix" and first.label != "oops"
    if not last or not is_objection or command.intent != last.intent or command.unsure:
        return command
    changed = {
        role: unit
        for role in ("actor", "target")
        if (unit := getattr(command, role)) not in (None, getattr(last, role))
    }
    if len(changed) != 1 or scene.side_of(changed.get("actor", last.actor)) != scene.side_of(last.actor):
        return command
    return Correct(**changed)

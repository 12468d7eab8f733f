"""Short answers and corrections, which mean something only after a question or an action."""

from gamemaster.language.clauses import PLACE_MARKS, corrected
from gamemaster.language.context import Reading
from gamemaster.language.parsing.lexer import Lexer, Token
from gamemaster.language.parsing.sentence import Noun, Scene, Sentence
from gamemaster.language.roles import role_by_mark
from gamemaster.rules.commands import ATTACKS, NEEDS_ACTOR, ChooseSide, Command, Correct, Name, No, Yes
from gamemaster.rules.table import Side, other

YES_NO_RULES = ("dunno", "yes", "no", "filler", "person")
# After a yes, these only say again what was asked about: "yes, end the turn".
ECHOES = frozenset({"pass", "next_round", "stop", "rematch"})


def read_yes_no(lexer: Lexer) -> Reading | None:
    tokens = lexer.tokens(YES_NO_RULES)
    rules = {token.rule for token in tokens}
    if not rules <= set(YES_NO_RULES) or rules <= {"filler", "person"}:
        return None
    if "dunno" in rules:
        return Reading(unclear=True)
    # "No, go on" is no, and "yes... no" is taken back.
    return Reading((No() if "no" in rules else Yes(),), whole=True)


def as_answer(reading: Reading, lexer: Lexer) -> Reading:
    """A command after the yes or no may be just its reason: "no, I want to shoot"."""
    tokens = lexer.tokens(("yes", "no", "toy", "kind", "label", "particle"))
    first, names_a_toy = tokens[0].rule, any(token.rule in ("toy", "kind", "label") for token in tokens)
    if first == "yes" and reading.commands and all(command.intent in ECHOES for command in reading.commands):
        return Reading((Yes(),), whole=True)
    if (
        first == "no"
        and reading.commands
        and not names_a_toy
        and all(each.intent in NEEDS_ACTOR for each in reading.commands)
    ):
        return Reading((No(),), whole=True)
    return reading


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


def guess_choice(sentence: Sentence, scene: Scene) -> tuple[Command, ...]:
    """The first unit that could be the answer, whatever else was said."""
    choices = (read_choice(Sentence((noun,)), scene) for noun in sentence.nouns)
    partial = scene.context.partial
    asked_about = (partial.actor, partial.target) if partial else ()
    return tuple(choice for choice in choices if choice and choice.target not in asked_about)[:1]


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

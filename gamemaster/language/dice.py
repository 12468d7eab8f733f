"""The numbers of real dice, as players report and correct them."""

from dataclasses import replace
from itertools import pairwise

from gamemaster.language.context import Context, Reading
from gamemaster.language.parsing.lexer import Lexer, Token
from gamemaster.language.parsing.sentence import Scene
from gamemaster.rules.commands import Command, Correct, Roll

LISTENED_FOR = ("fell", "roll", "die_aside", "fix")
DIE_RULES = ("twins", "both", "face", *LISTENED_FOR, "instead", "negation", "misread", "other_die")
_MOST_REMARKS = 2


def _tokens(lexer: Lexer, rules: tuple[str, ...]) -> list[Token]:
    """ "Two fours" comes as "both" and "four"."""
    twins = ("both", "face")
    return [
        replace(word, rule=rule)
        for word in lexer.tokens(rules)
        for rule in (twins if word.rule == "twins" else [word.rule])
    ]


def read_dice(lexer: Lexer, scene: Scene) -> Reading | None:
    """Dice reported or handed over; or, just after one was reported, its correction."""
    tokens = _tokens(lexer, DIE_RULES)
    if tokens[0].rule != "fix" or any(token.rule not in DIE_RULES for token in tokens):  # "no, one" is not "no one"
        tokens = _tokens(lexer, (*DIE_RULES, "veto"))
    rules = [token.rule for token in tokens]
    unknown = [rule for rule in rules if rule not in DIE_RULES]
    if unknown and ("fell" not in rules or len(unknown) > _MOST_REMARKS or {"noun", "veto"} & set(unknown)):
        return None
    if any(first == "face" and second in ("predicate", "adjective") for first, second in pairwise(rules)):
        return None  # the number counts something else
    if "face" not in rules:
        is_handed_over = "roll" in rules and not unknown and "negation" not in rules
        return Reading((Roll(),), whole=True) if scene.context.awaiting == "die" and is_handed_over else None
    dice = _reported(tokens, lexer, scene.context)
    if len(dice) > 1 and not scene.context.pair_of_dice:  # the second may be nobody's die yet
        return None if unknown else Reading(proposal=dice)
    # A one may be the first pip of a count.
    return Reading(dice, whole=dice[-1].value != 1) if dice else None


def guess_dice(intent: str, lexer: Lexer, scene: Scene) -> tuple[Command, ...]:
    tokens = [token for token in _tokens(lexer, DIE_RULES) if token.rule in DIE_RULES]
    tokens = [token for token in tokens if token.rule != "negation" or _is_before_a_face(token, tokens)]
    if intent == "roll":
        return _reported(tokens, lexer, scene.context)
    wrong = scene.context.last and scene.context.last.value
    values = {face.number for face in _standing_faces(tokens, lexer)[0]} - {wrong}
    return (Correct(value=values.pop()),) if len(values) == 1 else ()


def _is_before_a_face(word: Token, tokens: list[Token]) -> bool:
    return any(token.rule == "face" and token.start == word.end for token in tokens)


def _reported(tokens: list[Token], lexer: Lexer, context: Context) -> tuple[Command, ...]:
    rules = [token.rule for token in tokens]
    faces, denied = _standing_faces(tokens, lexer)
    values = [face.number or 0 for face in faces]
    if context.awaiting == "die" and (pair := _pair(faces, tokens, context, bool(denied))):
        return tuple(map(Roll, pair))
    if len(set(values)) != 1 and not _is_a_count(values):
        return ()
    last = context.last
    if last and last.intent in ("roll", "correct") and last.value is not None:
        opening = [token for token in tokens[: rules.index("face")] if token.rule == "fix" and token.label != "oops"]
        if (opening or "misread" in rules or last.value in denied) and values[-1] != last.value:
            return (Correct(value=values[-1]),)
    return (Roll(values[-1]),) if context.awaiting == "die" else ()


def _pair(faces: list[Token], tokens: list[Token], context: Context, is_corrected: bool) -> list[int | None]:
    """ "A three and a four", or "both sixes"."""
    joints = [
        word for token in tokens for word in (token, *token.find("joined")) if word.rule in ("other_die", "joined")
    ]
    if joints and not is_corrected:
        faces = [token for token in tokens if token.rule == "face"]  # here 오 is no cheer
    values = [face.number for face in faces]
    if len(faces) == 1:
        return values * 2 if any(token.rule == "both" for token in tokens) else []
    if len(faces) != 2:
        return []
    is_joined = any(faces[0].start < joint.start < faces[1].start for joint in joints)
    return values if is_joined or (context.pair_of_dice and values != [1, 2]) else []  # those two may be a count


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
        elif token.rule == "instead" or (token.rule in ("fix", "misread") and _takes_back(token, tokens)):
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
    is_objection = fix.rule == "fix" and fix.label != "oops"
    return is_objection or any(token.rule == "face" and token.start > fix.start for token in tokens)

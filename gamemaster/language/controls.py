"""Everything that is asked for with a set phrase: questions, undo, pause, the parent's last word.

Each such intent is a rule of the same name. An alternative's alias is its option, or says how sure a sign it is:
"sure" counts among other words too; "cue" counts only together with a "reason"; "over" only once the game has ended.
"""

from typing import cast

from gamemaster.language.lexer import Token
from gamemaster.language.sentence import Scene, Sentence
from gamemaster.language.units import meaning_of
from gamemaster.rules.commands import HARMLESS, Command, Intent
from gamemaster.rules.table import Side, other

# In order of precedence, for a sentence that holds several.
CONTROLS = (
    *("rule", "real_dice", "head_start", "gender", "set_health", "revive", "bedtime", "redo", "undo", "remove"),
    *("allow", "reroll", "dispute", "go_to", "next_round", "hand_over", "pass", "stop", "pause", "new_game"),
    *("rematch", "voice", "reach", "still_to_act", "phase", "options", "whose_turn", "repeat", "status", "why", "help"),
)
FURY_ONLY = frozenset({"go_to", "next_round"})
HINTS = frozenset({"cue", "reason"})
_STRENGTHS = HINTS | {"sure", "over", "theirs"}
_OPTIONS = ("phase_name", "switch", "game_name", "sex")
_ABOUT_A_UNIT = frozenset({"revive", "remove", "set_health", "gender"})
_MAY_NAME_A_UNIT = _ABOUT_A_UNIT | HARMLESS | {"undo", "redo", "pass", "allow", "reroll", "head_start", "dispute"}
_HARMLESS_COMPANY = ("fix", "then", "person", "aside", "manner", "preposition", *CONTROLS)
_MOST_UNKNOWN_WORDS = 4


def read_control(sentence: Sentence, scene: Scene) -> Command | None:
    for intent in CONTROLS:
        phrases = [phrase for phrase in sentence.all(intent) if _applies(phrase, scene)]
        labels = {phrase.label for phrase in phrases}
        if labels - HINTS or HINTS <= labels:
            phrase = max(phrases, key=lambda each: (each.label not in HINTS, len(each.parts), each.start))
            if _is_meant(sentence, phrase, labels):
                return _command(phrase, sentence, scene)
            if intent not in HARMLESS and not sentence.all(*HARMLESS):
                return None
    return None


def _applies(phrase: Token, scene: Scene) -> bool:
    if phrase.label == "theirs":  # "now it's blue's turn" asks for nothing when it is so already
        return side_in(phrase) not in (None, scene.context.turn)
    return phrase.label != "over" or scene.context.stage == "over"


def side_in(phrase: Token) -> Side | None:
    words = [word for rule in ("colour", "team", "player") for word in phrase.find(rule)]
    return cast(Side, meaning_of(words[0])) if words else None


def _is_meant(sentence: Sentence, phrase: Token, labels: set[str | None]) -> bool:
    units = [noun for noun in sentence.nouns if noun.is_unit and not noun.naming.is_only("pronoun")]
    if units and phrase.rule not in _MAY_NAME_A_UNIT:
        return False
    if _is_negated(sentence, phrase):
        return False
    is_question = phrase.rule in HARMLESS
    # "Shall we take it back?" and "whose turn is it to pass?" only ask.
    if not is_question and any(word.label not in HINTS for word in sentence.all(*HARMLESS)):
        return "sure" in labels and sentence.has_only(*_HARMLESS_COMPANY)
    company = sentence.all(*_HARMLESS_COMPANY)
    others = [item for item in sentence.items if isinstance(item, Token) and item not in company]
    others = [word for word in others if not (word.rule == "action" and "negated" in word.tags)]
    if not others:
        return True
    is_explained = "reason" in labels and bool(labels - HINTS)
    if not (is_question or is_explained or "sure" in labels) or len(others) > _MOST_UNKNOWN_WORDS:
        return False
    vetoes = {word.label for word in others if word.rule == "veto"}
    if vetoes - ({"ask", "wish", "memory"} if is_question else {"later", "wish"} if is_explained else {"later"}):
        return False
    if phrase.rule == "pause" and is_explained:
        return True
    if is_question and "sure" not in labels:
        return len(others) == 1 and others[0].rule != "noun"
    return not sentence.all("noun") and ("later" not in vetoes or phrase.rule in ("pause", "pass"))


def _is_negated(sentence: Sentence, phrase: Token) -> bool:
    """By a word that touches it, or that closes the sentence just after it: «не отменяй», "취소는 안 해"."""
    items = list(sentence.items)
    place = items.index(phrase)
    before, after = items[max(place - 1, 0) : place], items[place + 1 : place + 2]
    if any(isinstance(word, Token) and word.rule == "negation" for word in before):
        return True
    is_governed = phrase.rule not in HARMLESS and len(items) - place <= 3 and not sentence.all(phrase.rule)[1:]
    return is_governed and any(isinstance(word, Token) and word.rule in ("negation", "instead") for word in after)


def _command(phrase: Token, sentence: Sentence, scene: Scene) -> Command | None:
    intent = cast(Intent, phrase.rule)
    options = [part.label for rule in _OPTIONS for part in phrase.find(rule)]
    option = next(iter(options), None if phrase.label in _STRENGTHS else phrase.label)
    named = side_in(phrase) or next((noun.naming.side for noun in sentence.nouns if not noun.is_unit), None)
    if intent == "pass":
        is_next = phrase.label in ("theirs", "reason")
        return Command(intent, side=other(named) if named and is_next else named)
    if intent in _ABOUT_A_UNIT or intent in ("status", "reach"):
        return _about_a_unit(intent, option, phrase.number, sentence, scene)
    if intent == "rule":
        rule = phrase.find("rule_name")[0].label or ""
        return Command(intent, name=rule.replace("_", "-"), option=option)
    if intent in ("go_to", "hand_over", "head_start", "real_dice"):
        return Command(intent, side=named, option=option, value=phrase.number if option == "rerolls" else None)
    return Command(intent, option=option, value=phrase.number if intent == "bedtime" else None)


def _about_a_unit(
    intent: Intent, option: str | None, value: int | None, sentence: Sentence, scene: Scene
) -> Command | None:
    nouns = [noun for noun in sentence.nouns if noun.is_unit]
    if not nouns or (len(nouns) > 1 and intent in _ABOUT_A_UNIT):
        return None if intent in _ABOUT_A_UNIT else Command(intent)
    noun = nouns[-1] if intent == "reach" and nouns[-1].naming.is_only("weapon") else nouns[0]
    weapon = noun.naming.word("weapon")
    if intent == "reach" and weapon and noun.naming.is_only("weapon") and scene.is_fury:
        return Command(intent, option=meaning_of(weapon))
    target = scene.pick(noun, None)
    out = [figure.id for figure in noun.naming.figures if figure.id in scene.context.out]
    if intent == "revive" and len(out) == 1 and noun.naming.owner is None:
        target = out[0]
    if noun.naming.is_only("pronoun"):
        last = scene.context.last
        target = last and (last.target or last.actor)
    if target is None and intent in HARMLESS:
        # The contract's rule for a doubt: what is asked about is the other side's, as a target is.
        side = scene.context.turn if intent == "reach" else other(scene.context.turn)
        return Command(intent, target=None if noun.naming.is_only("pronoun") else scene.pick(noun, side))
    if target is None and noun.naming.is_only("pronoun"):
        return None
    unsure = () if target else ("target",)
    return Command(intent, target=target, option=option, value=value if intent == "set_health" else None, unsure=unsure)

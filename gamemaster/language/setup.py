"""The sentences of set-up, where a toy or a player may have any name."""

from typing import cast

from gamemaster import limits
from gamemaster.language.controls import side_in
from gamemaster.language.lexer import Lexer, Token
from gamemaster.language.lexicon import is_usual_name
from gamemaster.language.sentence import Scene
from gamemaster.language.text import prepare
from gamemaster.language.units import meaning_of
from gamemaster.rules.commands import Command, Intent

STEPS = ("same_as_before", "start", "done", "choose_side")
NAMING = ("enlist", "plays", "extra_figure")
_COMPANY = ("filler", "then", "fix")
_NEVER_IN_A_NAME = ("veto", "negation", "pronoun", "then", "fix", "owner", "instead")
_KINDS = {
    "skirmish": {"tank": "robot", "cybertank": "robot", "vehicle": "robot", "fighter": "soldier"},
    "fury": {"soldier": "fighter", "vehicle": "tank", "gunner": "machinegun", "sniper": "rifle"},
}


def _phrases(lexer: Lexer, rules: tuple[str, ...]) -> list[Token]:
    """The phrases, if they and fillers make up the whole sentence."""
    tokens = lexer.tokens((*rules, *_COMPANY))
    return [token for token in tokens if token.rule in rules] if all(t.rule in rules + _COMPANY for t in tokens) else []


def read_step(lexer: Lexer) -> Command | None:
    phrase = min(_phrases(lexer, STEPS), key=lambda each: STEPS.index(each.rule), default=None)
    return Command(cast(Intent, phrase.rule), side=side_in(phrase)) if phrase else None


def read_naming(lexer: Lexer, scene: Scene) -> tuple[Command, ...]:
    commands = []
    for phrase in _phrases(lexer, NAMING):
        name = _name_in(phrase, lexer, scene)
        if name is None and phrase.find("new_name"):
            return ()
        if phrase.rule == "plays":
            commands.append(Command("player", name=name, side=side_in(phrase)))
        elif phrase.rule == "extra_figure":
            commands.append(Command("head_start", side=side_in(phrase), option="figure", name=name))
        else:
            commands.append(Command("enlist", name=name, side=side_in(phrase), option=_role(phrase, scene)))
    return tuple(commands)


def read_name(lexer: Lexer, scene: Scene) -> Command | None:
    """The answer to "what is it called?"."""
    phrases = _phrases(lexer, ("called",))
    name = _name_in(phrases[0], lexer, scene) if len(phrases) == 1 else None
    return Command("name", name=name) if name else None


def _role(phrase: Token, scene: Scene) -> str:
    weapons = [meaning_of(weapon) for weapon in phrase.find("weapon")]
    kinds = [meaning_of(kind) for kind in phrase.find("kind")]
    if not scene.is_fury:
        kinds = kinds or [{"machinegun": "gunner", "rifle": "sniper"}.get(weapons[0], "soldier")]
    elif weapons:
        known = scene.table.numbers.weapons
        return "+".join(sorted(weapons, key=lambda key: key not in known or known[key].range is None))
    return _KINDS[scene.table.game].get(kinds[-1], kinds[-1])


def _name_in(phrase: Token, lexer: Lexer, scene: Scene) -> str | None:
    name = next(iter(phrase.find("new_name")), None)
    if name is None:
        return None
    # The 이 of "호랑이야" is part of the name, and that of "공룡이야" is not. Only a list of names can tell.
    is_cut_short = name.end not in lexer.text.breaks and is_usual_name(
        lexer.lang, lexer.text.letters[name.start : name.end + 1]
    )
    written = lexer.text.as_written(name.start, name.end + is_cut_short)
    spans = [(name.start + start, name.start + end) for start, end in prepare(written).words()]
    words = [Token("word", None, start, end) for start, end in spans]
    if len(written) > limits.NAME_CHARACTERS or all(lexer.could_be(word, "filler") for word in words):
        return None
    # "누가" is "who", not somebody called 누.
    whole_word = Token("word", None, name.start, min(end for end in lexer.text.breaks if end >= name.end))
    if lexer.could_be(whole_word, "veto"):
        return None
    for word in words:
        classes = scene.inflection.classes(lexer.text.letters[word.start : word.end])
        is_verb = (
            len(words) > 1
            and not written.istitle()
            and (lexer.could_be(word, "action") or classes in (("PAST",), ("PREDICATE",)))
        )
        if is_verb or any(lexer.could_be(word, rule) for rule in _NEVER_IN_A_NAME):
            return None
    return scene.inflection.dictionary_form(written) if phrase.label == "declined" else written

"""The sentences of set-up, where a toy or a player may have any name."""

from gamemaster import limits
from gamemaster.language.controls import side_in
from gamemaster.language.lexer import Lexer, Token
from gamemaster.language.lexicon import is_usual_name
from gamemaster.language.sentence import Scene
from gamemaster.language.text import words_of
from gamemaster.language.units import meaning_of
from gamemaster.rules.commands import Command, Enlist, GiveHeadStart, Name, NamePlayer

STEPS = ("same_as_before", "start", "done", "choose_side")
NAMING = ("enlist", "plays", "extra_figure")
_WORDS_IN_A_BARE_NAME = 2
_COMPANY = ("filler", "then", "fix")
_NEVER_IN_A_NAME = ("veto", "negation", "pronoun", "then", "fix", "owner", "instead")


def _phrases(lexer: Lexer, rules: tuple[str, ...]) -> list[Token]:
    """The phrases, if they and fillers make up the whole sentence."""
    tokens = lexer.tokens((*rules, *_COMPANY))
    return [token for token in tokens if token.rule in rules] if all(t.rule in rules + _COMPANY for t in tokens) else []


def read_step(lexer: Lexer) -> Command | None:
    phrase = min(_phrases(lexer, STEPS), key=lambda each: STEPS.index(each.rule), default=None)
    return Command.of(phrase.rule, side=side_in(phrase)) if phrase else None


def read_naming(lexer: Lexer, scene: Scene) -> tuple[Command, ...]:
    commands: list[Command] = []
    for phrase in _phrases(lexer, NAMING):
        names = [_name(words, phrase, lexer, scene) for words in phrase.find("new_name")]
        # Unless toys are being asked for, a lone "sniper" is more likely the start of a shot.
        if None in names or (phrase.label == "bare" and scene.context.awaiting != "name" and not commands):
            return ()
        side = side_in(phrase)
        if phrase.rule == "plays":
            commands.append(NamePlayer(name=names[0], side=side))
        elif phrase.rule == "extra_figure":
            commands.append(GiveHeadStart(side=side, option="figure", name=names[0]))
        else:
            toys = _listed(names, lexer.lang) or [None] * min(phrase.number or 1, limits.FIGURES_A_SIDE + 1)
            commands += [Enlist(name=toy, side=side, option=_role(phrase, scene)) for toy in toys]
    return tuple(commands)


def _listed(names: list[str | None], lang: str) -> list[str | None]:
    """Speech has no commas, so in "frog duck and lion" only a list of usual toys can tell that there are three."""
    listed: list[str | None] = []
    for name in names:
        words = (name or "").split()
        is_list = len(names) > 1 and all(is_usual_name(lang, "".join(words_of(word))) for word in words)
        listed += [word.strip(",") for word in words] if is_list else [name]
    return listed


def read_name(lexer: Lexer, scene: Scene) -> Command | None:
    """The answer to "what is it called?". Any talk could pass for one, so it must look like a name."""
    phrases = _phrases(lexer, ("called",))
    if len(phrases) != 1:
        return None
    (span,) = phrases[0].find("new_name")
    name, words = _name(span, phrases[0], lexer, scene), _words(span, lexer)
    if name is None or len(words) > _WORDS_IN_A_BARE_NAME + name.istitle():
        return None
    for word in words:
        letters = lexer.text.letters[word.start : word.end]
        classes = scene.inflection.classes(letters)
        is_noun = bool({"NOUN", "ADJECTIVE"} & set(classes if len(words) == 1 else classes[:1]))
        is_known = any(lexer.could_be(word, rule) for rule in ("kind", "weapon", "colour", "action", "aside"))
        if (
            not is_usual_name(lexer.lang, letters)
            and not (name.istitle() and len(words) > 1)
            and (is_known or not is_noun)
        ):
            return None
    return Name(name=name)


def _words(name: Token, lexer: Lexer) -> list[Token]:
    edges = [name.start, *sorted(edge for edge in lexer.text.breaks if name.start < edge < name.end), name.end]
    return [Token("word", None, start, end) for start, end in zip(edges, edges[1:], strict=False)]


def _role(phrase: Token, scene: Scene) -> str:
    weapons = [meaning_of(weapon) for weapon in phrase.find("weapon")]
    kinds = [meaning_of(kind) for kind in phrase.find("kind") + phrase.find("kinds")]
    roster, known = scene.game.roster, scene.table.numbers.weapons
    if weapons and known:
        return "+".join(sorted(weapons, key=lambda key: key not in known or known[key].range is None))
    return roster.roles.get(kinds[-1], kinds[-1]) if kinds else roster.roles.get(weapons[0], roster.plain)


def _name(name: Token, phrase: Token, lexer: Lexer, scene: Scene) -> str | None:
    # The 이 of "호랑이야" is part of the name, and that of "공룡이야" is not. Only a list of names can tell.
    is_cut_short = name.end not in lexer.text.breaks and is_usual_name(
        lexer.lang, lexer.text.letters[name.start : name.end + 1]
    )
    written = lexer.text.as_written(name.start, name.end + is_cut_short)
    words = _words(name, lexer)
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

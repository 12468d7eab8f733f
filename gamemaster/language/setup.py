"""The sentences of set-up, where a toy or a player may have any name."""

from gamemaster import limits
from gamemaster.language.context import Reading
from gamemaster.language.controls import CONTROLS, HINTS, side_in
from gamemaster.language.lineup.reading import Lineup
from gamemaster.language.lineup.slots import Piece
from gamemaster.language.parsing.lexer import Lexer, Token
from gamemaster.language.parsing.lexicon import Lexicon, is_usual_name
from gamemaster.language.parsing.sentence import Scene
from gamemaster.language.parsing.text import prepare, words_of
from gamemaster.language.parsing.units import meaning_of
from gamemaster.rules.commands import HARMLESS, NEEDS_ACTOR, Command, Enlist, GiveHeadStart, NamePlayer

STEPS = ("same_as_before", "start", "done", "choose_side")
NAMING = ("enlist", "plays", "extra_figure")
_ALSO_IN_SETUP = frozenset({"head_start", "gender", "rule", "real_dice", "new_game"})
_CHANGES = frozenset({"remove", "correct", "name", "hand_over", "pass", "undo"})
# Names alone, of toys on the default table, read as these, and so does "red is done".
_MISREAD = NEEDS_ACTOR | {"name", "correct", "status", "reach", "pass", "hand_over", "go_to"}
_COMMAND_WORDS = (*CONTROLS, *STEPS, "action", "yes", "no", "colour", "number", "label")
_IN_A_NAME = frozenset({"word", "suffix", "number", "look", "relative", "player", "odd_role", "kind", "comma", "topic"})
_COMPANY = ("filler", "then", "fix")
_NEVER_IN_A_NAME = ("veto", "negation", "pronoun", "then", "fix", "owner", "instead")


def _phrases(lexer: Lexer, rules: tuple[str, ...]) -> list[Token]:
    """The phrases, if they and fillers make up the whole sentence."""
    tokens = lexer.tokens((*rules, *_COMPANY))
    return [token for token in tokens if token.rule in rules] if all(t.rule in rules + _COMPANY for t in tokens) else []


def read_step(lexer: Lexer) -> Command | None:
    phrase = min(_phrases(lexer, STEPS), key=lambda each: STEPS.index(each.rule), default=None)
    return Command.of(phrase.rule, side=side_in(phrase)) if phrase else None


def read_naming(lexer: Lexer, scene: Scene, pieces: list[Piece]) -> tuple[Command, ...]:
    commands: list[Command] = []
    for phrase in _phrases(lexer, NAMING):
        names = [_name(words, phrase, lexer, scene) for words in phrase.find("new_name")]
        # Unless toys are being asked for, a lone "sniper" is more likely the start of a shot.
        if None in names or (phrase.label == "bare" and scene.context.awaiting != "name" and not commands):
            return ()
        if any(_holds_more(name, pieces) for name in phrase.find("new_name")):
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


def _holds_more(name: Token, pieces: list[Piece]) -> bool:
    """A template takes any words for a name, also "Batman can" or "this one"."""
    inside = [piece.slot for piece in pieces if name.start <= piece.start < name.end]
    return "pointer" in inside or "me" in inside or (len(inside) > 1 and not set(inside) <= _IN_A_NAME)


def _listed(names: list[str | None], lang: str) -> list[str | None]:
    """Speech has no commas, so in "frog duck and lion" only a list of usual toys can tell that there are three."""
    listed: list[str | None] = []
    for name in names:
        words = (name or "").split()
        is_list = len(names) > 1 and all(is_usual_name(lang, "".join(words_of(word))) for word in words)
        listed += [word.strip(",") for word in words] if is_list else [name]
    return listed


def read(lexer: Lexer, scene: Scene, in_play: Reading) -> Reading:
    """`in_play` is what the sentence would mean in a game, which often still holds."""
    context, intents = scene.context, {command.intent for command in in_play.commands}
    is_order = bool(intents - HARMLESS)
    if is_order and (intents & _ALSO_IN_SETUP or (context.awaiting != "name" and not intents <= _CHANGES)):
        return in_play
    lineup = Lineup(lexer, scene)
    guess = lineup.guess()
    reading = lineup.reading(guess)
    if reading.commands and (guess.is_marked or not intents or (context.awaiting == "name" and intents <= _MISREAD)):
        return reading
    if context.asking == "toys" and lineup.trails_off():
        return Reading()
    if is_order:
        is_scrap = context.asking and intents <= NEEDS_ACTOR and not any(each.actor for each in in_play.commands)
        return Reading(unclear=True) if is_scrap else in_play
    is_open = context.stage == "setup" and not (reading.proposal and context.awaiting == "name")
    if is_open and (commands := read_naming(lexer, scene, lineup.pieces)):
        return Reading(commands, whole=True)
    return reading if not intents and (reading.proposal or reading.unclear) else in_play


def guess(lexer: Lexer, scene: Scene) -> tuple[Command, ...]:
    """The best reading as set-up, however doubtful."""
    is_open = scene.context.stage == "setup" or scene.context.amending
    return Lineup(lexer, scene).guess().commands if is_open else ()


def is_command_word(lang: str, name: str) -> bool:
    """Whether a name, said alone, would also be an order or an answer."""
    text = prepare(name)
    phrases = Lexer(lang, Lexicon(), text).phrases_at(0, _COMMAND_WORDS) if text.letters else ()
    return any(phrase.end == len(text.letters) and phrase.label not in HINTS for phrase in phrases)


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

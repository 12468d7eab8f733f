"""Other ways to read one sentence: a name that is also a word of the grammar, and a reason that can be left out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise, product

from gamemaster.language.answers import read_choice
from gamemaster.language.context import Reading
from gamemaster.language.controls import CONTROLS
from gamemaster.language.parsing.lexer import UNIT_PARTS, Lexer, Span, Token
from gamemaster.language.parsing.sentence import Noun, Scene, Sentence, parse
from gamemaster.rules.commands import ATTACKS, NEEDS_ACTOR

Read = Callable[[Lexer, Scene], Reading]
Rules = tuple[str, ...]

_MOST_DOUBTFUL_NAMES = 3
_MAY_HAVE_A_REASON = NEEDS_ACTOR | {"name", "correct"}
_BESIDE_A_CHOICE = ("choosing", "place", "preposition")


def best_reading(lexer: Lexer, scene: Scene, rules: Rules, read: Read) -> Reading:
    """Each doubtful name is tried as the toy and as the plain word. The reading that names most wins."""
    best = _with_reasons(lexer, scene, rules, read)
    spans = _doubtful_names(lexer, scene, rules)
    for choice in product((True, False), repeat=len(spans)) if spans else ():
        reading = _with_reasons(lexer.with_names(dict(zip(spans, choice, strict=True))), scene, rules, read)
        if _fullness(reading) > _fullness(best) and (any(choice) or reading.whole):
            best = reading
    return best


def names_first(lexer: Lexer, scene: Scene, rules: Rules) -> Lexer:
    """For the same sentence, with every doubtful name taken as the toy."""
    return lexer.with_names(dict.fromkeys(_doubtful_names(lexer, scene, rules), True))


def _fullness(reading: Reading) -> tuple[bool, int]:
    units = {unit for command in reading.commands for unit in (command.actor, command.target) if unit}
    return bool(reading.commands), len(units)


def _doubtful_names(lexer: Lexer, scene: Scene, rules: Rules) -> list[Span]:
    tokens = lexer.tokens(rules)
    toys = {(toy.start, toy.end) for token in tokens for toy in (token, *token.find("toy")) if toy.rule == "toy"}
    swallowed = [span for span in lexer.name_spans() if span not in toys]
    if not scene.inflection.VERB_LAST:
        swallowed = [span for span in swallowed if not _is_a_helping_verb(span, tokens, lexer)]
    return sorted([*swallowed, *filter(lexer.is_grammar_word, toys)])[:_MOST_DOUBTFUL_NAMES]


def _is_a_helping_verb(span: Span, tokens: list[Token], lexer: Lexer) -> bool:
    """In "Rex will shoot", "I will shoot" and "will you shoot", Will has no part."""
    if any(token.rule == "veto" and token.start == span[0] and token.end > span[1] for token in tokens):
        return True
    before = [token for token in tokens if token.end == span[0]]
    return any(token.rule in ("toy", "kind", "pronoun") or lexer.could_be(token, "speaker") for token in before)


def _with_reasons(lexer: Lexer, scene: Scene, rules: Rules, read: Read) -> Reading:
    shorter = list(_without_a_reason(lexer, scene, rules))
    if scene.context.awaiting in ("actor", "target"):
        for each in (lexer, *(each for each, _ in shorter)):
            if (answer := _answer(each, scene, rules)).commands:
                return answer
    whole = read(lexer, scene)
    for each, told in shorter if not whole.commands else ():
        reading = read(each, told)
        if reading.commands and all(
            command.intent in _MAY_HAVE_A_REASON and (command.actor or command.target) for command in reading.commands
        ):
            return reading
    return whole


def _answer(lexer: Lexer, scene: Scene, rules: Rules) -> Reading:
    """One toy, among the words that go with a choice: "let the fox do it", "that one over there, the cat"."""
    sentence = parse(lexer.tokens(("choosing", *rules)), scene.table)
    if sentence is None or any(noun.mark == "toward" for noun in sentence.nouns):
        return Reading()
    extra = [*sentence.all(*_BESIDE_A_CHOICE), *(noun for noun in sentence.nouns if noun.naming.is_only("pronoun"))]
    asking = scene.context.partial
    if asking:  # the part that is known may be said again
        known = {asking.actor, asking.target}
        extra += [noun for noun in sentence.nouns if [each.id in known for each in noun.naming.figures] == [True]]
    choice = read_choice(Sentence(tuple(item for item in sentence.items if item not in extra)), scene)
    wants_foe = scene.context.awaiting == "target" and (asking is None or asking.intent in ATTACKS)
    if choice is None or (extra and (scene.side_of(choice.target) == scene.side_to_act) == wants_foe):
        return Reading()
    return Reading((choice,), whole=True)


def _without_a_reason(lexer: Lexer, scene: Scene, rules: Rules) -> Iterator[tuple[Lexer, Scene]]:
    """The sentence with a reason cut out, and the scene in which "him" may be a toy that the reason named."""
    markers = ("because", "choosing") if scene.context.awaiting else ("because",)
    tokens = lexer.tokens((*markers, *(rule for rule in rules if rule not in CONTROLS)))
    for start, end in dict.fromkeys(_reasons(tokens)):
        reason = tokens[start:end]
        if not reason or len(reason) == len(tokens) or not _is_only_a_reason(reason):
            continue
        told = parse([word for word in reason if word.rule != "number"], scene.table) if start == 0 else None
        nouns: list[Noun] = told.nouns if told else []
        named = tuple(noun.naming.figures[0].id for noun in reversed(nouns) if len(noun.naming.figures) == 1)
        yield lexer.without([(reason[0].start, reason[-1].end)]), replace(scene, mentioned=named)


def _reasons(tokens: list[Token]) -> Iterator[Span]:
    """Where a reason may stand, by the word that opens or closes it."""
    verbs = [index for index, token in enumerate(tokens) if token.rule in ("action", "choosing")]
    units = [index for index, token in enumerate(tokens) if token.rule in UNIT_PARTS or token.rule == "particle"]
    for index, token in enumerate(tokens):
        if token.rule != "because":
            continue
        if token.label == "closes":
            yield 0, index + 1
            # With a topic particle and no verb, it is a remark about that toy.
            named = units[:2] if verbs or all(word.label != "topic" for word in tokens[:index]) else []
            earlier = [each for each in verbs if each < index] or [each for each in named if each < index]
            yield from ((each + 1, index + 1) for each in earlier[-1:])
            continue
        later = [each for each in verbs if each > index and tokens[each].rule == "action"]
        joints = [each for each in range(index, max(later, default=0)) if tokens[each].rule == "then"]
        if any(each < index for each in units):
            if joints or not later or token.label == "opens":
                yield index, joints[0] if joints else len(tokens)
        else:  # it comes first, and runs up to a toy that may start the command
            said = [
                each for each in range(index + 1, max(later, default=0)) if tokens[each].rule not in ("filler", "then")
            ]
            for before, each in pairwise(said):
                if each in units and before not in units and tokens[before].rule not in ("preposition", "action"):
                    yield 0, each


def _is_only_a_reason(tokens: list[Token]) -> bool:
    """It neither takes the command back, nor makes it a question, a supposition or make-believe."""
    vetoes = {token.label for token in tokens if token.rule == "veto"}
    marks = {token.label for token in tokens if token.rule == "because"}
    if tokens[0].label == "ask" or vetoes & {"home", "later", "kind"} or ("if" in vetoes and tokens[0].start == 0):
        return False
    if any(token.rule == "fix" for token in tokens[1:]):
        return False
    return not ("against" in marks and "opens" not in marks) and ("if" not in vetoes or bool(marks - {None}))

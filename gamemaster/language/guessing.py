"""What a sentence outside the grammar probably means. A guess answers a question or proposes; it never acts."""

from collections import Counter
from dataclasses import dataclass

from gamemaster.language import actions, answers, controls, dice, questions, setup
from gamemaster.language.classifier import classifier_of
from gamemaster.language.context import Context, Reading
from gamemaster.language.features import sentence_features, situation_features
from gamemaster.language.lexer import Lexer
from gamemaster.language.reader import play_rules
from gamemaster.language.rereading import names_first
from gamemaster.language.sentence import Scene, Sentence, parse
from gamemaster.rules.commands import ATTACKS, HARMLESS, NEEDS_ACTOR, Command, Roll

TALK, UNCLEAR, SET_UP = "talk", "unclear", "enlist"
_YES_NO = ("yes", "no")
# The least probabilities, chosen by cross-validation: `python -m tools.fit_intents --folds 5`.
_TO_ANSWER, _TO_PROPOSE, _TO_PROPOSE_WHEN_WARY = 0.6, 0.55, 0.85
_TO_VOUCH = 0.65
_TO_BE_MEANT, _TO_BE_MEANT_AS_AN_ANSWER = 0.9, 0.75


@dataclass(frozen=True)
class Guess:
    intent: str
    option: str | None
    probability: float  # of all the labels that lead to much the same
    meant: float  # that it is not talk


def is_possible(intent: str, context: Context) -> bool:
    """Whether it could be said at this moment at all. Whether the rules would take it does not matter."""
    needs = {
        "roll": context.awaiting == "die",
        "correct": isinstance(context.last, Roll),
        "name": context.awaiting in ("actor", "target"),
        UNCLEAR: context.awaiting is not None,
        SET_UP: context.stage == "setup" or context.amending,
        "done": context.stage == "setup",
        "pause": not context.asking,  # "hang on" is then somebody looking for a toy
    }
    return needs.get(intent, intent not in _YES_NO or context.awaiting == "yes_no")


def _family(label: str) -> str:
    intent = label.partition(":")[0]
    if intent in ATTACKS:
        return "attack"
    if intent in HARMLESS - {"voice", "wish"}:
        return "question"
    return {"hand_over": "pass", "stop": "stop"}.get(intent, label)


def likeliest(probabilities: dict[str, float], context: Context) -> Guess:
    possible = {label: p for label, p in probabilities.items() if is_possible(label.partition(":")[0], context)}
    total = sum(possible.values())
    meant = 1 - possible.pop(TALK) / total
    families: Counter[str] = Counter()
    for label, probability in possible.items():
        families[_family(label)] += probability / total  # type: ignore[assignment]
    family, probability = families.most_common(1)[0]
    label = max((label for label in possible if _family(label) == family), key=possible.__getitem__)
    intent, _, option = label.partition(":")
    return Guess(intent, option or None, probability, meant)


def guess(lexer: Lexer, scene: Scene) -> Reading:
    features = sentence_features(lexer, scene) | situation_features(scene.context)
    found = likeliest(classifier_of(lexer.lang).probabilities(features), scene.context)
    return reading_of(found, lexer, scene)


def reading_of(found: Guess, lexer: Lexer, scene: Scene) -> Reading:
    context, wording = scene.context, lexer.text.letters
    if context.awaiting == "yes_no" and found.probability >= _TO_VOUCH and (answer := _vouched(found, lexer, scene)):
        return Reading((answer,), whole=True)
    least = _TO_PROPOSE_WHEN_WARY if context.wary and wording not in context.confirmed else _TO_PROPOSE
    is_harmless = found.intent in HARMLESS
    if found.probability >= (_TO_ANSWER if is_harmless else least) and (commands := _filled(found, lexer, scene)):
        if all(command.intent in HARMLESS for command in commands) or wording in context.confirmed:
            return Reading(commands, whole=True)
        if context.awaiting != "yes_no":
            return Reading(proposal=commands, wording=wording)
    if context.awaiting:
        return Reading(unclear=found.meant >= _TO_BE_MEANT_AS_AN_ANSWER)
    return Reading(unclear=found.meant >= _TO_BE_MEANT and not context.wary)


def _vouched(found: Guess, lexer: Lexer, scene: Scene) -> Command | None:
    """Nothing may be proposed over a yes-or-no question. There the grammar's answer counts among unknown words too,
    if the classifier takes the whole sentence for that answer: "no way, he's miles off"."""
    rules = (*_YES_NO, *(("rematch", "stop") if scene.context.stage == "over" else ()))
    if found.intent in rules and any(token.rule == found.intent for token in lexer.tokens((*rules, "filler"))):
        return Command.of(found.intent, option=found.option)
    return None


def _filled(found: Guess, lexer: Lexer, scene: Scene) -> tuple[Command, ...]:
    """With the toys, sides and numbers that the lexicon finds. Nothing, when a part that it needs is not there."""
    intent, option = found.intent, found.option
    if intent in (*_YES_NO, UNCLEAR):
        return ()
    if intent in ("roll", "correct"):
        return (Roll(),) if option else dice.guess_dice(intent, lexer, scene)
    if intent == SET_UP:
        return setup.guess(lexer, scene)
    rules = play_rules(scene, with_controls=False)
    tokens = names_first(lexer, scene, rules).tokens(rules)
    sentence = parse(tokens, scene.table) or Sentence(())
    if intent == "name":
        return answers.guess_choice(sentence, scene)
    if intent in NEEDS_ACTOR:
        return () if intent in ATTACKS and "kind" in sentence.labels("veto") else actions.guess(intent, sentence, scene)
    if intent in HARMLESS:
        return (questions.guess(intent, option, sentence, scene),)
    return controls.guess(intent, option, sentence, lexer, scene)

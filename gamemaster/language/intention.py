"""Whether a clause is an order, or talk with the same words. The less it names, the plainer it must be."""

from gamemaster.language.clauses import Clause, is_clear
from gamemaster.language.parsing.lexer import Token
from gamemaster.language.parsing.sentence import UNKNOWN, Noun, Scene
from gamemaster.language.roles import Roles
from gamemaster.rules.commands import Command
from gamemaster.rules.table import other


def is_meant(clause: Clause, intent: str, roles: Roles, scene: Scene, before: Command | None) -> bool:
    words, verb = clause.words, clause.verb
    named = [noun for noun in (roles.actor, *roles.targets) if noun]
    is_again = "again" in words.labels("manner") and scene.last_action is not None
    if any(noun.is_negated and noun.is_unit for noun in words.nouns):
        return False
    if any("plural" in word.tags and word.rule != "colour" for noun in named for word in noun.naming.tokens):
        return False
    if _is_remark_on_the_other_side(clause, roles, intent, scene):
        return False
    if intent == "move" and _is_doubtful_move(clause, roles, scene):
        return False
    # A bare number or a pronoun turns up in any talk.
    sure = [noun for noun in named if len(noun.naming.tokens) > 1 or not _is_vague(noun)]
    sure += [noun for noun in roles.targets if noun.naming.is_only("pronoun") and len(scene.mentioned) > 1]
    has_actor = roles.actor in sure or bool(before and before.actor)
    is_aimless = "at" in words.labels("preposition") or any(
        noun.mark == "at" and not noun.is_unit and not noun.naming.side for noun in words.nouns
    )
    unknown = len(words.all(*UNKNOWN)) + is_aimless
    if intent != "move" and has_actor and any(noun in sure for noun in roles.targets):
        unknown = len(_odd_words(clause)) + (is_aimless and not verb)
    if verb is None:
        if (
            unknown
            or words.all("aside")
            or (words.all("place") and not roles.targets)
            or any(not noun.naming.figures for noun in named)
        ):
            return False
        if intent == "move":
            return has_actor or is_again or ("measured" in words.labels("way") and len(words.all("way")) > 1)
        if scene.takes_turns and not all(noun.may_be_of(other(scene.context.turn)) for noun in roles.targets):
            return False
        if roles.actor and scene.takes_turns and not roles.actor.may_be_of(scene.context.turn):
            return False
        has_sound = "sound" in words.labels(*UNKNOWN)
        is_marked = any(noun.mark == "at" or has_sound for noun in roles.targets)
        is_driven = roles.actor is not None and roles.actor.mark == "with" and bool(roles.targets)
        return (has_actor and (is_marked or is_driven)) or (is_again and (is_marked or bool(sure)))
    if _has_another_verb(clause):
        return False
    if intent == "move":
        return _is_move_meant(clause, scene, has_actor, is_again)
    has_target = any(noun in sure for noun in roles.targets)
    is_aimed = has_target and any(noun.mark == "at" for noun in roles.targets)
    if verb.label in ("throw", "send") and has_actor and is_aimed and has_missile(clause, scene):
        return True
    if intent == "throw" and not (roles.tool or (is_aimed and has_actor and "throw" in scene.game.attacks)):
        return False
    if (verb.label == "grab" and words.all("place")) or _act_together(clause, roles):
        return False
    if roles.targets and (roles.actor or has_actor) and (sure or is_clear(verb)):
        # A word outside the grammar may be the real target, as in "gets the robot a drink".
        return not unknown or (
            has_actor and has_target and (is_clear(verb) or all(word.rule != "noun" for word in _odd_words(clause)))
        )
    if any(not noun.naming.figures for noun in named) or unknown or "measured" in words.labels("way"):
        return False
    if words.all("aside") and "near" in words.labels("preposition"):  # "shoots twice in a turn" tells a rule
        return False
    if not is_clear(verb):
        is_told = intent == "heal" or roles.tool or (verb.label == "bang" and sure) or is_aimed
        is_foe = has_target and (not scene.takes_turns or roles.targets[0].may_be_of(other(scene.context.turn)))
        return bool(
            (is_told and sure) or (is_again and named) or (is_foe and verb.label not in ("grab", "send", "crush"))
        )
    if named or before or is_again:
        return True
    return (
        not words.all("person", "aside", "place", "then")
        and None not in words.labels("manner")
        and "linking" not in verb.tags
    )


def has_element(clause: Clause) -> bool:
    """Fire, lightning or a snowball: neither a gun nor a hand weapon."""
    return "element" in clause.words.labels("manner", *UNKNOWN)


def has_missile(clause: Clause, scene: Scene) -> bool:
    """What is thrown is no weapon of the game. Any one thing will do where "at" cannot also mean "to"."""
    odd = _odd_words(clause)
    is_a_thing = [word.rule for word in odd] == ["noun"] and not scene.inflection.VERB_LAST
    return is_a_thing or (has_element(clause) and not odd)


def _act_together(clause: Clause, roles: Roles) -> bool:
    """ "The rabbit and the lion are fighting" says nothing of who starts."""
    if not roles.actor or not roles.targets or roles.targets[0].mark or not clause.verb:
        return False
    first, second = sorted((roles.actor.start, roles.targets[0].start))
    return second < clause.verb.start and any(first < word.start < second for word in clause.words.all("then"))


def _odd_words(clause: Clause) -> list[Token]:
    """The unknown words, but for those that only colour an attack: "ROARS and bites him with his BIG TEETH"."""
    verb, words = clause.verb, clause.words
    is_forceful = verb is not None and verb.label not in ("grab", "send")
    is_blow = verb is not None and verb.label in ("strike", "fight", "get")
    joints = [word.start for word in words.all("then") if verb and is_forceful and word.start < verb.start]
    odd: list[Token] = []
    is_means = False
    for item in clause.items:
        if isinstance(item, Noun):
            is_means = item.mark == "with" and not item.is_unit
        elif item.rule not in UNKNOWN:
            is_means = item.rule == "preposition" and (item.label == "with" or (is_blow and item.label != "toward"))
        elif item.label not in ("sound", "element") and not (is_forceful and (item.label or is_means)):
            odd += [item] if item.rule == "past" or item.start > max(joints, default=-1) else []
    return odd


def _is_remark_on_the_other_side(clause: Clause, roles: Roles, intent: str, scene: Scene) -> bool:
    """Where sides take turns, a toy out of turn is more often talked about than ordered. Only plain words order it."""
    actor = roles.actor
    if not scene.takes_turns or not actor or not actor.naming.figures or actor.may_be_of(scene.side_to_act):
        return False
    words, ways = clause.words, clause.words.labels("way")
    if (
        any(not word.label for word in words.all(*UNKNOWN))
        or actor.mark == "topic"
        or None in words.labels("manner")
        or "measured" in ways
    ):
        return True
    if "urge" in words.labels("action") or (words.labels("action") == {"bang"} and not roles.targets):
        return True
    return intent == "move" and not (ways or words.all("place") or (clause.verb and is_clear(clause.verb)))


def _is_vague(noun: Noun) -> bool:
    return noun.naming.is_only("number") or noun.naming.is_only("pronoun")


def _has_another_verb(clause: Clause) -> bool:
    """An unknown verb governs the sentence ("likes to shoot"), unless "and" sets it apart ("kneels and shoots")."""
    words = clause.words
    joints = [word.start for word in words.all("then")]
    verb = words.all("action")[0].start
    others = [word for word in words.all("predicate", "past") if not word.label]
    return any(not any(other.start < joint < verb for joint in joints) for other in others)


def _is_doubtful_move(clause: Clause, roles: Roles, scene: Scene) -> bool:
    """Everyday words of motion also tell of attacks ("the hammer flies at the frog"), revivals and answers."""
    words, mover = clause.words, roles.actor
    if scene.context.awaiting and not (mover and (clause.verb or words.labels("way") - {None})):
        return clause.verb is None or not is_clear(clause.verb)
    if mover is None or not mover.naming.figures or (clause.verb and is_clear(clause.verb) and not words.all(*UNKNOWN)):
        return False
    if all(figure.id in scene.context.out for figure in mover.naming.figures):
        return True
    # Where the verb comes last, "at" and "to" are one particle.
    side, is_weapon = mover.naming.figures[0].side, mover.naming.is_only("weapon")
    foes = [noun for noun in words.nouns if noun.is_unit and (is_weapon or noun.may_be_of(other(side)))]
    is_aimed = not scene.inflection.VERB_LAST and any(noun.mark == "at" for noun in foes)
    return is_aimed and not words.all("way", "place")


def _is_move_meant(clause: Clause, scene: Scene, has_actor: bool, is_again: bool) -> bool:
    words = clause.words
    unknown = len(words.all(*UNKNOWN))
    ways = words.labels("way")
    is_plain = any(map(is_clear, words.all("action")))
    if has_actor:
        is_loose = all("loose" in verb.tags or verb.label == "urge" for verb in words.all("action"))
        says_where = bool(ways or words.all("place"))
        if not unknown:
            return says_where or not (is_loose or words.all("aside"))
        guessed = sum("guessed" in word.tags for word in words.all("way", "place", "action"))
        # Much unknown material is talk, or a garbled hearing.
        if words.all("past") or is_loose or unknown + guessed > 2 or (guessed and words.all("noun") and not ways):
            return False
        if "measured" in ways or (says_where and not words.all("noun")):
            return True
        # Unknown words are taken to say where or how, but only of a toy that may move now.
        is_in_turn = any(noun.is_unit and noun.may_be_of(scene.context.turn) for noun in words.nouns)
        # With an everyday verb, they may as well be an idiom or a make-believe errand: "goes to work".
        says_how = len(words.all("remark")) == unknown and not words.all("preposition")
        return is_in_turn and (is_plain or says_where or says_how)
    if unknown or any(noun.is_unit and not noun.naming.figures for noun in words.nouns):
        return False
    if is_plain:
        return bool(ways) or not words.all("person", "aside", "place")
    if words.all("aside"):
        return False
    is_he = any(noun.mark == "subject" and noun.naming.is_only("pronoun") for noun in words.nouns)
    is_onward = "forward" in ways and not words.all("person") and "go" in words.labels("action")
    return "measured" in ways or is_onward or (is_again and is_he)

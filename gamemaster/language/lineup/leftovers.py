"""Any word that the grammar lacks could be a name. These are the ones whose place in the sentence says otherwise."""

from dataclasses import replace
from itertools import groupby, takewhile

from gamemaster.language.lineup.slots import ROLES, Piece

_KNOWN = ("listed", "proper", "being")
_UNKNOWN = ("thing", "doubtful")
_TWO_NAMES = frozenset({"calling", "renaming", "replacing", "instead", "against", "colour", "me"})
_BEFORE_A_ROLE = frozenset({"topic", "subject", "also", "being", "having", "article", "owner", "glue"})


def without_leftovers(pieces: list[Piece], has_players: bool) -> list[Piece]:
    """A clause has one toy, or a run of them: "promote" and "really" are strays beside the bear."""
    slots = {piece.slot for piece in pieces}
    if slots & (_TWO_NAMES if has_players else _TWO_NAMES - {"colour", "me"}):
        return pieces
    kept: list[Piece] = []
    for _, group in groupby(pieces, key=lambda piece: piece.slot in ("link", "comma")):
        clause = list(group)
        clause = [_unless_dangling(clause, at) for at in range(len(clause))]
        kept += [
            piece if _may_be_named(clause, at) else replace(piece, slot="stray") for at, piece in enumerate(clause)
        ]
    return kept


def _unless_dangling(clause: list[Piece], at: int) -> Piece:
    """An adjective with no noun is a name only where there is no other: not in "the cat is a good scout"."""
    later = clause[at + 1].slot if at + 1 < len(clause) else None
    has_toy = any(piece.slot == "word" and piece.label != "modifier" for piece in clause[:at])
    if clause[at].label != "modifier" or later == "word" or not has_toy:
        return clause[at]
    return replace(clause[at], slot="glue" if later in ROLES else "stray", label=None)


def _heads_a_statement(rest: list[Piece]) -> bool:
    """Where the verb comes last, it closes a statement by itself: "바이킹은 도끼 들고 오징어는…"."""
    own = [piece.slot for piece in takewhile(lambda piece: piece.slot != "word", rest)]
    is_closed = len(own) < len(rest) and own[-1:] in (["having"], ["adding"], ["being"])
    return is_closed and (own[0] == "topic" or "having" in (piece.slot for piece in rest[len(own) :]))


def _may_be_named(clause: list[Piece], at: int) -> bool:
    if clause[at].slot != "word" or clause[at].label not in _UNKNOWN:
        return True
    words = [index for index, piece in enumerate(clause) if piece.slot == "word"]
    known = [index for index in words if clause[index].label in _KNOWN]
    if not known and all(index in words for index in range(words[0], at)):
        return True
    if at + 1 in known or (at - 1 in known and at - 2 in known):  # "sea horse", or the third of a list
        return clause[at].label == "thing"
    if clause[at].label == "thing" and _heads_a_statement(clause[at + 1 :]):
        return True
    # The subject of a second role, where no "and" parts the two.
    earlier = next((piece for piece in reversed(clause[:at]) if piece.slot not in _BEFORE_A_ROLE), None)
    later = next((piece for piece in clause[at + 1 :] if piece.slot not in _BEFORE_A_ROLE), None)
    return earlier is not None and later is not None and earlier.slot in ROLES and later.slot in ROLES

"""English verbs after a name that stands for several."""

import re

_GROUPS = re.compile(
    r"\b(kid|boy|girl|parent|adult|grown-?up|twin|brother|sister|cousin|friend|guy|pirate|ninja|knight|dinosaur|dragon"
    r"|robot|monster|animal|turtle|minion|avenger|transformer|ranger|heroe|pup|puppie|tiger|lion|bear|wolve)s$"
    r"|\b(children|people|men|women|mice|geese)$|^(we|us)$|\w (and|&) \w"
)
_IRREGULAR = {"is": "are", "isn't": "aren't", "has": "have", "hasn't": "haven't", "was": "were", "doesn't": "don't"}
_NOT_VERBS = frozenset({"as", "this", "his", "its", "us", "plus", "yes", "always", "backwards", "forwards"})
# A verb straight after the name, and a second one joined to it: " darts up and shoots".
_VERBS = re.compile(
    r"^( (?:still|only|just|even|also|never|now|already))? ([a-z'-]+)((?: [a-z]+){0,3} and )?([a-z'-]+)?"
)


def is_plural(name: str) -> bool:
    """A final s says little, since Thomas, James and Mittens are one each."""
    return bool(_GROUPS.search(name.lower()) or re.fullmatch(r"[Tt]he [A-Z]\w*[^sui]s", name))


def _plural(verb: str) -> str:
    if verb in _IRREGULAR or verb in _NOT_VERBS:
        return _IRREGULAR.get(verb, verb)
    return re.sub(r"(?<=[sc]h|ss|[gd]o)es$|(?<=[^s'])s$", "", re.sub(r"(?<=..)ies$", "y", verb))


def after_plural(name: str, text: str) -> str:
    if text.startswith("'s") and name.endswith("s"):
        return "'" + text[2:]
    return _VERBS.sub(lambda m: f"{m[1] or ''} {_plural(m[2])}{m[3] or ''}{_plural(m[4] or '')}", text)

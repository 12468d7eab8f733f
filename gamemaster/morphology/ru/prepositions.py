"""Russian prepositions that change before some sounds."""

import re


def with_preposition(preposition: str, words: str) -> str:
    """«в волка», but «во льва», «во второго» and «со слоном»."""
    start = words.lower()
    fleeting = re.match("(льв|льд|лб|рв|рт|мн[еоу]й?$|мх)", start)
    clusters = {"в": "[вф][бвгджзклмнпрстфхцчшщ]", "с": "([сзшж][бвгджзклмнпрстфхцчш]|щ|вт)", "к": "вт"}
    cluster = clusters.get(preposition.lower())
    if cluster and (fleeting or re.match(cluster, start)):
        preposition += "о"
    elif preposition.lower() == "о" and start[:1] in tuple("аиоуэ"):
        preposition += "б"
    return f"{preposition} {words}"

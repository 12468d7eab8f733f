"""The skirmish's kinds of figure. Distances are in lengths of the string."""

from gamemaster.rules.numbers import Kind

KINDS = {
    "soldier": Kind(points=1),
    "sniper": Kind(points=2, range=3),
    "scout": Kind(points=2, move=2),
    "armoured": Kind(points=2),
    "gunner": Kind(points=2, shots=2),
    "bazooka": Kind(points=2, bonus=1),
    "robot": Kind(points=3, bonus=2),
}

"""Beast Fury's weapons and vehicles. Distances are in body lengths."""

from gamemaster.rules.numbers import Vehicle, Weapon

# Home-made: the original rules refer to a table that they do not print.
WEAPONS = {
    "pistol": Weapon(power=1, range=5),
    "carbine": Weapon(power=2, range=7),
    "rifle": Weapon(power=1, range=10),
    "machinegun": Weapon(power=3, range=5),
    "knife": Weapon(power=1),
    "sword": Weapon(power=2),
    "axe": Weapon(power=2),
    "hammer": Weapon(power=3),
}
VEHICLES = {"tank": Vehicle(durability=8, shots=2), "cybertank": Vehicle(durability=12, shots=1)}

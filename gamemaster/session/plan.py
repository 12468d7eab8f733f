"""What the command line and the house file have settled before anybody speaks."""

from dataclasses import dataclass

from gamemaster.rules.table import SIDES, GameName, Side, Table


@dataclass(frozen=True)
class Plan:
    lang: str
    game: GameName
    tables: dict[GameName, Table]  # one for each game, since the players may change games by voice
    default_armies: frozenset[tuple[GameName, Side]]
    asked_rules: dict[GameName, tuple[str, ...]]  # without the switch that the default table brings along
    first: Side | None = None
    real_dice: tuple[Side, ...] = ()
    armies_given: bool = False  # both, on the command line: there is no set-up

    def own_sides(self, game: GameName) -> tuple[Side, ...]:
        return tuple(side for side in SIDES if (game, side) not in self.default_armies)

    def first_on(self, table: Table) -> Side | None:
        """None leaves it to a roll-off. On the default skirmish table the sniper's side starts."""
        is_default = not self.own_sides("skirmish") and table.figures == self.tables["skirmish"].figures
        return self.first or ("red" if is_default else None)

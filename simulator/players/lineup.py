"""A line-up is who plays. A seating is one arrangement of them round the table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from simulator.errors import BadInput
from simulator.players.namesakes import numbered, told_apart
from simulator.players.player import Player


@dataclass(frozen=True)
class Lineup:
    players: tuple[Player, ...]  # Each appears once, and the one under study is first.
    seatings: tuple[tuple[int, ...], ...]  # A seating has an index into `players` for each seat.
    holders: tuple[int, ...] = ()  # With a holding, each seating names the seat that is dealt it.

    @property
    def names(self) -> list[str]:
        """The players' names are numbered where they repeat, as they do with a holding."""
        return numbered([player.name for player in self.players])

    @property
    def compiled(self) -> bool:
        return all(link.compiled for each in self.players for link in each.links)

    @property
    def needs_history(self) -> bool:
        return any(each.searches for each in self.players)


def distinct(players: Sequence[Player]) -> list[Player]:
    """Drop repeated players, and give each of the rest a name of its own."""
    unique = list({(each.name, each.digest): each for each in players}.values())
    names = told_apart([(each.name, each.function) for each in unique])
    return [replace(each, name=name) for each, name in zip(unique, names, strict=True)]


def line_up(
    studied: Player, against: Sequence[Player], sides: int, team_size: int, holding: bool = False
) -> Lineup:
    """Seat the players in every distinct order. A strategy plays all the seats of its side.

    With a holding, the side under study is counted apart, and each of its seats takes a turn at it.
    """
    if len(against) not in (1, sides - 1):
        remedy = f"{sides - 1} other seats. Name one for all of them, or one for each"
        remedy = remedy if team_size == 1 else "one other team. Name one"
        raise BadInput(f"{len(against)} opponents were named for {remedy}.")
    seated = [studied, *list(against) * ((sides - 1) // len(against))]
    keys = [(each.name, each.digest, holding and not side) for side, each in enumerate(seated)]
    unique = list(dict.fromkeys(keys))
    players = tuple(seated[keys.index(key)] for key in unique)
    seatings = [each * team_size for each in sorted(set(permutations(map(unique.index, keys))))]
    if not holding:
        return Lineup(players, tuple(seatings))
    pairs = [(each, seat) for each in seatings for seat, number in enumerate(each) if number == 0]
    return Lineup(players, tuple(each for each, _ in pairs), tuple(seat for _, seat in pairs))

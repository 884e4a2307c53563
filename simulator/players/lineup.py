"""A line-up is who plays. A seating is one arrangement of them round the table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from simulator.errors import BadInput
from simulator.players.player import Player


@dataclass(frozen=True)
class Lineup:
    players: tuple[Player, ...]  # Each once, with the one under study first.
    seatings: tuple[tuple[int, ...], ...]  # By seat, numbers into `players`.

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def compiled(self) -> bool:
        return all(link.compiled for each in self.players for link in each.links)


def line_up(studied: Player, against: Sequence[Player], sides: int, team_size: int) -> Lineup:
    """A strategy plays for a whole side, whose seats alternate with the others'."""
    if len(against) not in (1, sides - 1):
        remedy = f"{sides - 1} other seats. Name one for all of them, or one for each"
        remedy = remedy if team_size == 1 else "one other team. Name one"
        raise BadInput(f"{len(against)} opponents were named for {remedy}.")
    seated = [studied, *list(against) * ((sides - 1) // len(against))]
    keys = [(each.name, each.digest) for each in seated]
    distinct = list(dict.fromkeys(keys))
    players = []
    for number, key in enumerate(distinct):
        # Two different functions may have one name.
        namesakes = sum(name == key[0] for name, _ in distinct[:number])
        name = f"{key[0]}#{namesakes + 1}" if namesakes else key[0]
        players.append(replace(seated[keys.index(key)], name=name))
    seatings = sorted(set(permutations(distinct.index(key) for key in keys)))
    return Lineup(tuple(players), tuple(seating * team_size for seating in seatings))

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
        return all(link.declaration.compiled for each in self.players for link in each.chain)


def line_up(studied: Player, against: Sequence[Player], seats: int) -> Lineup:
    if len(against) not in (1, seats - 1):
        raise BadInput(
            f"{len(against)} opponents were named for {seats - 1} other seats. "
            "Name one for all of them, or one for each."
        )
    seated = [studied, *list(against) * ((seats - 1) // len(against))]
    keys = [(each.name, each.digest) for each in seated]
    distinct = list(dict.fromkeys(keys))
    players = []
    for number, key in enumerate(distinct):
        # Two different functions may have one name.
        namesakes = sum(name == key[0] for name, _ in distinct[:number])
        name = f"{key[0]}#{namesakes + 1}" if namesakes else key[0]
        players.append(replace(seated[keys.index(key)], name=name))
    seatings = sorted(set(permutations(distinct.index(key) for key in keys)))
    return Lineup(tuple(players), tuple(seatings))

"""A job is plain data: all that a worker needs in order to play any range of deals."""

import uuid
from dataclasses import dataclass, field

from simulator.games import GAMES
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.players.lineup import Lineup
from simulator.running.tally import Tally


@dataclass(frozen=True)
class Job:
    game_name: str
    options: Options
    unit: str
    lineup: Lineup
    seed: int
    deals: int
    tallies: tuple[Tally, ...]
    logged: bool = False
    token: uuid.UUID = field(default_factory=uuid.uuid4)  # By which a worker knows it again.

    @property
    def game(self) -> Game:
        return GAMES[self.game_name]

"""A job is plain data: all that a worker needs in order to play any range of deals."""

import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from simulator.compiler.program import Step, step
from simulator.engine.holding import deal_holding
from simulator.games import GAMES
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.players.asking import Asker
from simulator.players.lineup import Lineup
from simulator.running.holding import NamedHolding
from simulator.running.tally import Tally


@dataclass(frozen=True)
class Job:
    game_name: str
    options: Options
    unit: str
    lineup: Lineup
    seed: int
    deals: int
    holding: NamedHolding | None = None
    tallies: tuple[Tally, ...] = ()
    logged: bool = False
    token: uuid.UUID = field(default_factory=uuid.uuid4)  # By which a worker knows it again.

    @property
    def game(self) -> Game:
        return GAMES[self.game_name]

    def hand_steps(self) -> Iterable[Step]:
        dealing = None
        if self.holding:
            holders = np.array(self.lineup.holders, np.int64)
            dealing = [
                step(deal_holding, self.seed, self.options.pack, self.holding.holding, holders)
            ]
        return self.game.hand(self.options, self.unit, self.seed, Asker(self.lineup), dealing)

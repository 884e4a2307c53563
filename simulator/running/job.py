"""A job is plain data: all that a worker needs in order to play any range of deals."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from simulator.compiler.program import Step, step
from simulator.engine.decision import Ask, Decision
from simulator.engine.holding import deal_holding
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.players.asking import Asker
from simulator.players.lineup import Lineup
from simulator.players.player import Player
from simulator.running.holding import NamedHolding
from simulator.running.tally import MOST_BATCHES, Tally


@dataclass(frozen=True)
class Job:
    game: Game
    options: Options
    unit: str
    lineup: Lineup
    seed: int
    deals: int
    holding: NamedHolding | None = None
    tallies: tuple[Tally, ...] = ()
    logged: bool = False
    sampled: bool = False  # A sampled job keeps a few of its first hands.
    batches: int = MOST_BATCHES

    @property
    def sides(self) -> list[Player]:
        """List each player or team, with the one under study first."""
        return [self.lineup.players[n] for n in self.lineup.seatings[0][: self.options.sides]]

    def hand_steps(self, observe: Ask = lambda _: ()) -> Iterable[Step]:
        """Give the steps that play one hand, with those from `observe` after each decision."""

        def ask(decision: Decision) -> Iterable[Step]:
            return *asker(decision), *observe(decision)

        asker, dealing = Asker(self.lineup, self.game, self.options), None
        if self.holding:
            holders = np.array(self.lineup.holders, np.int64)
            dealing = [
                step(deal_holding, self.seed, self.options.pack, self.holding.holding, holders)
            ]
        return self.game.hand_steps(self.options, self.unit, self.seed, ask, dealing)

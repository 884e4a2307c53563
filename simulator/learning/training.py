"""Trains an expert by self-play, starting from nothing or from other weights.

The hands are played in shards, which are blocks with deals of their own. Each step plays one hand
in every lane of every shard, and then moves the weights. Threads only share out the shards.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from multiprocessing.pool import ThreadPool

import numpy as np

from simulator.compiler.lanes import LANES, Words
from simulator.compiler.program import Kernels, Program, Step, step
from simulator.compiler.vectors import Table
from simulator.engine.queue import Queue
from simulator.engine.state import State
from simulator.games.game import Game, decisions_of
from simulator.games.options import Options
from simulator.games.probing import examine
from simulator.games.registry import game_named
from simulator.learning import layout, policy_gradient
from simulator.learning.optimiser import SQUARE_DECAY, WARM_UP, Optimiser
from simulator.learning.policy import Observation, Policy
from simulator.learning.policy_gradient import Learner
from simulator.learning.recipes import Outcome, recipe_of
from simulator.learning.weights import Expert, rules_of
from simulator.players.asking import Asker
from simulator.players.declare import Weights
from simulator.players.lineup import line_up
from simulator.players.own_steps import OwnSteps, Turn
from simulator.players.player import Link, Player

FEWEST_HANDS, MOST_HANDS = 1000, 10**10
FIRST_DEAL, DEALS_A_SHARD = 1 << 50, 1 << 40  # Far beyond any run's deals, so those are all fresh.
STEPS, MOST_SHARDS = 4000, 64  # A larger budget makes larger steps, and then more of them.
WARM_STEPS = 1000
RATE, VALUE_RATE, LAST_RATE_SCALE = 2.0, 1.0, 0.02
WARM_BUDGET_LEFT = 0.5  # From other weights, it learns as if this part of the budget were left.


@dataclass(frozen=True)
class TrainingSpec:
    """A spec holds all that the trained weights depend on."""

    game_name: str
    options: Options
    hands: int
    seed: int
    against: Player | None = None  # It learns to beat this player, in place of itself.
    start: Expert | None = None  # It starts from these weights, in place of nothing.

    @property
    def shards(self) -> int:
        steps = WARM_STEPS if self.start else STEPS
        return min(1 << (self.hands // (steps * LANES)).bit_length(), MOST_SHARDS)

    @property
    def steps(self) -> int:
        return -(-self.hands // (self.shards * LANES))


class Training:
    """Making one compiles whatever is not cached. Iterating trains, and gives the hands so far."""

    def __init__(self, spec: TrainingSpec, workers: int) -> None:
        self._spec, self._game = spec, game_named(spec.game_name)
        self._recipe, self._threads = recipe_of(self._game), min(workers, spec.shards)
        self.hands = 0
        self._rule_cards = examine(self._game, spec.options).rule_cards
        if spec.options.own_rules.keys() - {"trick_rule"}:
            self._rule_cards = self._rule_cards or spec.options.pack.cards  # Any card may matter.
        self._is_extended = bool(self._rule_cards) or self._recipe.needs_extended(spec.options)
        self._unit = self._recipe.unit(spec.options)
        self._kinds = list(
            dict.fromkeys(
                each.kind.name for each in decisions_of(self._game, spec.options, self._unit)
            )
        )
        first = spec.start.arrays if spec.start else {}
        self._tables = layout.tables(self._recipe, self._is_extended, first)
        rates = {layout.VALUE: VALUE_RATE} | dict.fromkeys(self._kinds, RATE)
        rates |= dict.fromkeys(map(layout.baseline_of, self._kinds), RATE)
        self._optimisers = {
            name: Optimiser(name, self._tables[name], rate, self._threads, spec.seed)
            for name, rate in rates.items()
        }
        self._entropy_weights = {kind: np.zeros(1, np.int64) for kind in self._recipe.decisions}
        self._kernels: Kernels = {}
        self._unfinished = np.zeros((self._threads, LANES), np.int64)
        self._shards = [self._shards_of(thread) for thread in range(self._threads)]

    @property
    def expert(self) -> Expert:
        """This is the expert as it stands."""
        spec = self._spec
        return Expert(
            spec.game_name,
            rules_of(spec.game_name, spec.options),
            self.hands,
            spec.seed,
            spec.against.name if spec.against else None,
            layout.arrays(self._recipe, self._is_extended, self._tables),
            self._rule_cards,
            self._is_extended,
            spec.start.digest if spec.start else None,
        )

    def __iter__(self) -> Iterator[int]:
        steps, bias = self._spec.steps, 1.0
        pieces = [(each, piece) for each in self._optimisers.values() for piece in each.pieces]

        def move(rate_scale: float, thread: int) -> None:
            for optimiser, piece in pieces[thread :: self._threads]:
                optimiser.step(piece, rate_scale, 1 - bias)

        with ThreadPool(self._threads) as pool:
            for number in range(steps):
                left = (1 - number / steps) * (WARM_BUDGET_LEFT if self._spec.start else 1)
                for kind, decision in self._recipe.decisions.items():
                    first, last = decision.entropy_weights
                    self._entropy_weights[kind][0] = round(
                        1e6 * (last + (first - last) * left * left)
                    )
                pool.map(self._play, range(self._threads))
                rate_scale = LAST_RATE_SCALE + (1 - LAST_RATE_SCALE) * left
                rate_scale *= min((number + 1) / WARM_UP, 1)
                bias *= SQUARE_DECAY
                pool.map(partial(move, rate_scale), range(self._threads))
                self.hands += self._spec.shards * LANES
                yield self.hands

    def _play(self, thread: int) -> None:
        for shard in self._shards[thread]:
            self._unfinished[thread, 0] = 1
            shard.run()

    def _shards_of(self, thread: int) -> list[Program]:
        """A thread plays one shard at a time, so its shards can share their notes."""
        spec, recipe, game = self._spec, self._recipe, self._game
        features = {
            kind: recipe.decisions[kind].features(self._is_extended) for kind in self._kinds
        }
        page = max(map(policy_gradient.page_length, features.values()))
        notes = {kind: policy_gradient.blank_notes(page) for kind in features}
        networks = {name: each.trainable(thread) for name, each in self._optimisers.items()}
        rewarding = recipe.rewarding(spec.options, networks[layout.VALUE], True)
        learning = [
            step(
                policy_gradient.learning(features[kind]),
                *(notes[kind], number, networks[kind], networks[layout.baseline_of(kind)]),
                *(self._entropy_weights[kind], Outcome, Learner),
            )
            for number, kind in enumerate(features)
        ]
        weights = layout.weights(
            recipe, self._tables, spec.options, self._rule_cards, self._is_extended
        )
        link = Link(
            _finish, (weights, notes), compiled=True, digest="learner", steps=OwnSteps(Explorer)
        )
        learner = Player("learner", dict.fromkeys(game.decisions, (link,)))
        lineup = line_up(learner, [spec.against or learner], spec.options.sides, game.team_size)
        ask, unfinished = Asker(lineup, game, spec.options), self._unfinished[thread]
        hand = list(game.hand_steps(spec.options, self._unit, spec.seed, ask))
        steps = [*rewarding.before, *hand, *rewarding.after, *learning, step(_finish, unfinished)]
        shards = []
        for number in range(thread, spec.shards, self._threads):
            queue, first = Queue(lineup.seatings), FIRST_DEAL + number * DEALS_A_SHARD
            shards.append(Program(game.layout, [queue.refill(), *steps], unfinished, self._kernels))
            queue.load(range(first, first + DEALS_A_SHARD), shards[-1].block)  # type: ignore[arg-type]
            shards[-1].block.scratch(Learner)["start"][:] = page * np.arange(LANES)
        return shards


class Explorer(Policy):
    """An explorer gives the steps by which the learner samples an option, and records it."""

    def __init__(
        self, game: Game, options: Options, weights: Weights, notes: dict[str, Table]
    ) -> None:
        super().__init__(game, options, weights)
        self._notes = notes

    def __call__(self, turn: Turn) -> Iterator[Step]:
        decision, kind = turn.decision, turn.decision.kind.name
        temperature = self._recipe.decisions[kind].temperature
        yield self.observing(decision, turn.users)
        yield step(
            policy_gradient.exploring(self.features(decision), temperature),
            *(self.table(decision), turn.stream, self._notes[kind], list(self._notes).index(kind)),
            *(Observation, Learner),
        )


def _finish(state: State, unfinished: Words) -> int:
    unfinished[0] = 0
    return 0

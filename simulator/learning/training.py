"""Self-play, from nothing to an expert.

The hands are played in shards, which are blocks with deals of their own. Each step plays one hand
in every lane of every shard, and then moves the weights. Threads only share out the shards.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool

import numpy as np

from simulator.compiler.lanes import LANES, Words
from simulator.compiler.program import Kernels, Program, Step, step
from simulator.compiler.vectors import Table
from simulator.engine.decision import Decision
from simulator.engine.queue import Queue
from simulator.engine.state import State
from simulator.games.options import Options
from simulator.games.probing import examine
from simulator.games.registry import game_named
from simulator.learning.fit import refuse_unlearned
from simulator.learning.optimiser import Optimiser
from simulator.learning.practice import PAGE, Learner, Trainable, attempter, reviewer
from simulator.learning.recipes import school_for
from simulator.learning.weights import Expert, rules_of
from simulator.players.asking import Asker
from simulator.players.lineup import line_up
from simulator.players.player import Player

FEWEST_HANDS, MOST_HANDS = 1000, 10**10
FIRST_DEAL, DEALS_A_SHARD = 1 << 50, 1 << 40  # Far beyond any run's deals, so those are all fresh.
STEPS, MOST_SHARDS = 4000, 64  # A larger budget makes larger steps, and then more of them.
RATE, BASELINE_WIDTH, JUDGE_RATE, JUDGE_WIDTH = 4.0, 16, 1.0, 32
LAST_PACE = 0.02


@dataclass(frozen=True)
class TrainingSpec:
    """All that the weights depend on."""

    game_name: str
    options: Options
    hands: int
    seed: int
    against: Player | None = None  # To learn a best response to, in place of itself.

    def __post_init__(self) -> None:
        refuse_unlearned(self.options)

    @property
    def shards(self) -> int:
        return min(1 << (self.hands // (STEPS * LANES)).bit_length(), MOST_SHARDS)

    @property
    def steps(self) -> int:
        return -(-self.hands // (self.shards * LANES))


class Training:
    """Making one compiles whatever is not cached. Iterating trains, and gives the hands so far."""

    def __init__(self, course: TrainingSpec, workers: int) -> None:
        self._marked = examine(game_named(course.game_name), course.options).rule_cards
        self._course, self._school = course, school_for(course.game_name, self._marked)
        self._threads, self.hands = min(workers, course.shards), 0
        networks = {"judge": ((self._school.judge_rows, JUDGE_WIDTH), JUDGE_RATE)}
        for kind, (sense, *_) in self._school.subjects.items():
            networks[kind] = sense.shape, RATE
            networks[f"{kind} baseline"] = (sum(sense.situation_sizes), BASELINE_WIDTH), RATE
        self._optimiser = Optimiser(networks, self._threads, course.seed)
        self._doubts = {kind: np.zeros(1, np.int64) for kind in self._school.subjects}
        self._learning = self._expert_with(lambda table: table).weights(course.options)
        self._unfinished = np.zeros((self._threads, LANES), np.int64)
        self._kernels: Kernels = {}
        self._shards: list[list[Program]] = [[] for _ in range(self._threads)]
        for thread in range(self._threads):
            notes = {kind: np.ones(LANES * PAGE, np.int32) for kind in self._school.subjects}
            for number in range(thread, course.shards, self._threads):
                self._shards[thread].append(self._shard(number, thread, notes))

    @property
    def expert(self) -> Expert:
        """As it stands."""
        return self._expert_with(np.copy)

    def __iter__(self) -> Iterator[int]:
        steps = self._course.steps
        with ThreadPool(self._threads) as pool:
            for number in range(steps):
                left = 1 - number / steps
                for kind, (_, _, (first, last)) in self._school.subjects.items():
                    self._doubts[kind][0] = round(1e6 * (last + (first - last) * left * left))
                pool.map(self._play, range(self._threads))
                self._optimiser.step(LAST_PACE + (1 - LAST_PACE) * left)
                self.hands += self._course.shards * LANES
                yield self.hands

    def _play(self, thread: int) -> None:
        for shard in self._shards[thread]:
            self._unfinished[thread, 0] = 1
            shard.run()

    def _expert_with(self, treat: Callable[[Table], Table]) -> Expert:
        course = self._course
        tables = {kind: treat(self._optimiser.pupil(kind).table) for kind in self._school.subjects}
        rules, rival = rules_of(course.game_name, course.options), course.against
        return Expert(
            course.game_name,
            rules,
            self.hands,
            course.seed,
            rival.name if rival else None,
            tables,
            self._marked,
        )

    def _shard(self, number: int, thread: int, notes: dict[str, Table]) -> Program:
        course, school = self._course, self._school
        game, options = game_named(course.game_name), course.options
        learner = Player("learner", dict.fromkeys(game.decisions, ()))
        lineup = line_up(learner, [course.against or learner], options.sides, game.team_size)
        queue, ask_rivals = Queue(lineup.seatings), Asker(lineup)

        def ask(decision: Decision) -> Iterator[Step]:
            kind = decision.kind.name
            sense, heat, _ = school.subjects[kind]
            attempt = attempter(sense, heat, decision.view)
            yield step(
                attempt,
                decision.stream(0),
                decision.arguments,
                self._learning,
                notes[kind],
                Learner,
            )
            yield from ask_rivals(decision)

        def pupil(name: str) -> Trainable:
            return self._optimiser.pupil(name, thread)

        steps = [queue.refill(), *game.hand_steps(options, school.unit, course.seed, ask)]
        steps.append(school.reward(options.in_force(school.unit), pupil("judge")))
        for kind, (sense, *_) in school.subjects.items():
            networks = pupil(kind), pupil(f"{kind} baseline")
            steps.append(step(reviewer(sense), notes[kind], *networks, self._doubts[kind], Learner))
        unfinished = self._unfinished[thread]
        program = Program(
            game.layout, [*steps, step(_finish, unfinished)], unfinished, self._kernels
        )
        first = FIRST_DEAL + number * DEALS_A_SHARD
        queue.load(range(first, first + DEALS_A_SHARD), program.block)  # type: ignore[arg-type]
        program.block.scratch(Learner)["lane"][:] = range(LANES)
        return program


def _finish(state: State, unfinished: Words) -> int:
    unfinished[0] = 0
    return 0

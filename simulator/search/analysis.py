"""What each option is worth to a player, given only what they know.

It draws worlds, replays the hand in each to weigh it, and plays every option out in the likelier
ones. All of that is done by the game's own steps, with a world in each lane of a block.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from simulator.compiler.lanes import LANES, Block, Floats, Words
from simulator.compiler.program import Routines, Step, step
from simulator.engine.decision import Decision
from simulator.engine.queue import lineup_word
from simulator.engine.seats import MOST_SEATS, seat_after
from simulator.engine.state import State
from simulator.games.board import Board
from simulator.games.game import Game, decisions_of
from simulator.games.options import Options
from simulator.learning.policy import Observation, Policy
from simulator.learning.recipes import Outcome, Trainable, recipe_of
from simulator.players.asking import Asker
from simulator.players.declare import Weights
from simulator.players.lineup import Lineup
from simulator.players.own_steps import Turn
from simulator.players.player import Player
from simulator.search import inference, worlds
from simulator.search.knowledge import CALL, PASS, Knowledge, recalled, script_of
from simulator.search.worlds import World

DRAWN_PER_WORLD = 4  # It draws this many times the worlds that it means to play out.
EXPERT, OTHER = range(2)  # The strategies' numbers in a world.
EVERYBODY = 1 << EXPERT | 1 << OTHER
GOLDEN_RATIO = (1 + 5**0.5) / 2  # The fractions of its multiples are spread evenly.
# From this bit up, a world's number has a bit for each seat at which the other strategy sits.
SEATS_SHIFT = 48

# From a block of finished worlds and the searcher's seat in each: some numbers, with a row a lane.
Read = Callable[[Block[Any], Words], Words]


class Question(NamedTuple):
    """Some players who are each to make the same decision of a hand, with a column for each."""

    number: int  # Of the decision.
    knowledge: Words
    scores: Words  # The columns of the state that a hand starts from.


class Sample(NamedTuple):
    """Those chosen for one player. There are none if no deal was found to fit."""

    numbers: Words
    weights: Floats  # They add up to 1.
    is_every_one: bool  # Whether they seem to be all the worlds that there are.
    total: float = 0.0  # Of the weights before they were scaled. Samples are pooled by it.


def rewards(block: Block[Any], seats: Words) -> Words:
    return block.scratch(Outcome)["rewards"][np.arange(LANES), seats]


@dataclass
class _Stage:
    """A decision of a hand, with the steps that lead up to it and the ways of making it."""

    before: list[Step]
    repeating: list[Step]
    weighing: list[Step]
    playing: list[Step]


class Analyst:
    """Making one compiles whatever is not cached. It is for one thread.

    The others are taken to be experts, unless another player is given for them. With a `chance`
    below 1, each may be either, and their moves say which.
    """

    def __init__(
        self,
        game: Game,
        options: Options,
        weights: Weights,
        others: Player | None = None,
        chance: float = 1.0,
    ) -> None:
        recipe, self._chance = recipe_of(game), chance if others else 0.0
        unit, self._pack = recipe.unit(options), options.pack
        self.decisions = decisions_of(game, options, unit)
        self.script = script_of(self.decisions)
        self._priors, self._evidence = np.zeros(LANES), inference.blank_evidence()
        self._routines = Routines(game.layout)
        self._block = self._routines.block
        self._block.scratch(World)["lane"][:] = range(LANES)
        fields = [game.layout.fields[x] for x in (*game.score_fields, "hand_number", "dealer")]
        self._score_columns = [x.column + n for x in fields for n in range(x.length)]

        table = weights.tables[-1]
        value = Trainable(table, np.zeros(table.shape, np.int32))
        rewarding = recipe.rewarding(options, value, False)
        self._seating = step(_take_seats, self._pack.seats, Knowledge, World)
        self._stages, pending = list[_Stage](), list(rewarding.before)
        stage = self._stage_maker(game, options, weights, others)
        script: Any = game.hand_steps(options, unit, 0, lambda each: [each], [step(_dealt)])
        for item in script:
            if isinstance(item, Decision):
                self._stages.append(stage(item, len(self._stages), pending))
                pending = []
            else:
                pending.append(item)
        self._ending = [*pending, *rewarding.after]
        self._routine = cache(self._make_routine)

    def question(self, number: int, block: Block[Any], lanes: Words) -> Question:
        """For the lanes of a block in which `recall` has been run."""
        knowledge = block.scratch(Knowledge).memory[:, lanes]
        return Question(number, knowledge, block.memory[self._score_columns][:, lanes])

    def question_at(self, board: Board) -> Question:
        """For the player who is to move. Nothing that they cannot see has any bearing on it."""
        return self.question(board.number, recalled(board), np.zeros(1, np.int64))

    def choose_worlds(self, question: Question, most: int, first: int = 0) -> list[Sample]:
        """For each player, at most so many. Those from another `first` are drawn independently."""
        players, drawn = question.knowledge.shape[1], DRAWN_PER_WORLD * most
        numbers = DRAWN_PER_WORLD * first + np.arange(drawn)
        askers, every = np.arange(players).repeat(drawn), np.tile(numbers, players)
        identity, live = self._block.scratch(World)["identity"], self._block["live"]
        found = [
            (identity.copy(), self._priors * live)
            for _ in self._run("guess", question, askers, every)
        ]
        identities, priors = (
            np.concatenate(each)[: len(askers)].reshape(players, drawn)
            for each in zip(*found, strict=True)
        )
        distinct = [_merge(numbers, *each) for each in zip(identities, priors, strict=True)]
        sizes = [len(each.numbers) for each in distinct]
        askers, every = np.arange(players).repeat(sizes), np.concatenate([x[0] for x in distinct])
        evidence, fitting = np.empty((len(every) + LANES, *self._evidence.shape[1:])), []
        for n, _ in enumerate(self._run("weigh", question, askers, self._seated(every, 1.0))):
            evidence[n * LANES :][:LANES] = self._evidence
            fitting.append(live.copy())
        joint = inference.with_priors(evidence[: len(every)], self._chance)
        fits = inference.likelihoods(joint) * np.concatenate([*fitting, []])[: len(every)]
        seated = self._seated(every, inference.chances_of_other(joint) if self._chance < 1 else 1.0)
        ends = np.cumsum(sizes)[:-1]
        parts = zip(distinct, np.split(seated, ends), np.split(fits, ends), strict=True)
        return [_resample(drawn._replace(numbers=some), fit, most) for drawn, some, fit in parts]

    def _seated(self, numbers: Words, chances: Floats | float) -> Words:
        """Put the other strategy in each seat with these chances. One draw serves all the seats."""
        draws = numbers[:, None] * GOLDEN_RATIO % 1
        is_other = (draws < chances) & bool(self._chance)
        seats: Words = (is_other << np.arange(MOST_SEATS)).sum(axis=1)
        return numbers | seats << SEATS_SHIFT

    def play_out(
        self,
        question: Question,
        numbers: Sequence[Words],
        options: Sequence[Sequence[int] | Words],
        read: Read = rewards,
    ) -> list[Words]:
        """For each player, what was read at the end, by option and then by world."""
        pairs = list(zip(numbers, options, strict=True))
        sizes = [len(some) * len(tried) for some, tried in pairs]
        askers = np.arange(len(pairs)).repeat(sizes)
        every = np.concatenate([np.tile(some, len(tried)) for some, tried in pairs])
        chosen = np.concatenate([np.repeat(np.array(x, np.int64), len(some)) for some, x in pairs])
        seats = self._block.scratch(Knowledge)["seat"]
        found = [
            read(self._block, seats).copy()
            for _ in self._run("play out", question, askers, every, chosen)
        ]
        results = np.concatenate(found or [read(self._block, seats)])
        return [
            part.reshape(len(tried), len(some), *part.shape[1:])
            for part, (some, tried) in zip(np.split(results, np.cumsum(sizes)), pairs, strict=False)
        ]

    def _run(
        self, task: str, question: Question, askers: Words, numbers: Words, options: Any = None
    ) -> Iterator[None]:
        """Do a task in some worlds, and yield after each block. Copies fill up the last."""
        routine, block = self._routine(task, question.number), self._block
        used = Knowledge.fields["moves"].column + question.number
        known, world = block.scratch(Knowledge).memory[:used], block.scratch(World)
        others, draws = np.divmod(numbers, 1 << SEATS_SHIFT)
        # The index gives a player who acts at random other luck in each world.
        columns = [(world["others"], others), (world["number"], draws), (block["index"], draws)]
        columns += [] if options is None else [(world["option"], options)]
        padded = np.minimum(np.arange(math.ceil(len(askers) / LANES) * LANES), len(askers) - 1)
        for lanes in padded.reshape(-1, LANES):
            # Most blocks are all one player's, and a single column is quicker to spread.
            players = askers[lanes[:1] if askers[lanes[0]] == askers[lanes[-1]] else lanes]
            known[:] = question.knowledge[:used].take(players, axis=1)
            block.memory[self._score_columns] = question.scores.take(players, axis=1)
            for column, values in columns:
                column[:] = values[lanes]
            self._evidence.fill(1)
            routine()
            yield

    def _make_routine(self, task: str, number: int) -> Callable[[], None]:
        steps = [self._seating, *worlds.guessing(self.script, number, self._pack, self._priors)]
        for stage in self._stages[:number] if task != "guess" else ():
            steps += stage.before + (stage.weighing if task == "weigh" else []) + stage.repeating
        if task == "play out":
            steps += [*self._stages[number].before, step(worlds.try_option, World)]
            for stage in self._stages[number + 1 :]:
                steps += stage.before + stage.playing
            steps += self._ending
        return self._routines.of(steps)

    def _stage_maker(
        self, game: Game, options: Options, weights: Weights, others: Player | None
    ) -> Callable[[Decision, int, list[Step]], _Stage]:
        policy, scores = Policy(game, options, weights), np.zeros(64, np.int64)
        nobody = Player("searcher", dict.fromkeys(game.decisions, ()))
        ask = Asker(Lineup((nobody, others or nobody), ((0,) * self._pack.seats,)), game, options)

        def stage(decision: Decision, number: int, before: list[Step]) -> _Stage:
            role, foretelling = self.script.roles[number], list(ask(decision))
            playing = [*policy(Turn(decision, number, 1 << EXPERT, 0)), *foretelling]
            repeating = [step(worlds.repeat_move, number, Knowledge)]
            if role == PASS:
                # Few worlds would explain a guess at three cards. One not yet guessed is chosen.
                # It must be the same card whoever later turns out to sit there.
                by_expert = list(policy(Turn(decision, number, EVERYBODY, 0)))
                passing = playing if self._chance == 1 else by_expert
                return _Stage(before, passing + repeating, [], playing)
            weigh = step(
                inference.weighing(policy.features(decision)),
                *(number, bool(role != CALL), policy.table(decision)),
                *(scores, self._evidence.ravel(), Observation, Knowledge, World),
            )
            weighing = [policy.observing(decision, EVERYBODY), *foretelling, weigh]
            return _Stage(before, repeating, weighing, playing)

        return stage


def _take_seats(state: State, players: int, known: Knowledge, world: World) -> int:
    state.live, state.lineup = 1, 0
    for seat in range(players):
        is_other = seat != known.seat and world.others >> seat & 1 == 1
        state.lineup |= lineup_word(OTHER if is_other else EXPERT, seat)
    state.dealer = seat_after(state.dealer, players - 1, players)  # The game passes it on again.
    return 0


def _dealt(state: State) -> int:
    """The world has been dealt before the game's own steps begin."""
    return 0


def _merge(numbers: Words, identities: Words, priors: Floats) -> Sample:
    """Keep one of each world, with the weight of all its copies."""
    _, firsts, places = np.unique(identities, return_index=True, return_inverse=True)
    weights = np.bincount(firsts[places], priors, len(numbers)).astype(np.float64)
    kept = weights.nonzero()[0]
    is_every_one = bool(np.bincount(places).min() > 1)
    return Sample(numbers[kept], weights[kept], is_every_one)


def _resample(drawn: Sample, likelihoods: Floats, most: int) -> Sample:
    """Keep each likely world as it is, and let some of the unlikely ones stand for the rest."""
    weights = drawn.weights * likelihoods
    if not weights.any():
        return Sample(drawn.numbers[:0], weights[:0], False)
    total = float(weights.cumsum()[-1])
    weights /= total
    times = np.diff(np.floor(np.minimum(weights * most, 1).cumsum() + 0.5), prepend=0)
    kept = times.nonzero()[0]
    weights = np.maximum(weights[kept], 1 / most)
    return Sample(drawn.numbers[kept], weights / weights.cumsum()[-1], drawn.is_every_one, total)

"""What each option is worth, with intervals.

Worlds are drawn and weighed in independent batches, so the scatter of the batches takes in the
luck of the weighting as well as that of the cards. Every option is played out in the same worlds.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from simulator import cards
from simulator.compiler.lanes import LANES, Block, Columns, Floats, Words
from simulator.engine import randomness
from simulator.engine.decision import Decision
from simulator.errors import BadInput
from simulator.games.board import Board
from simulator.games.game import Game
from simulator.learning.network import ONE
from simulator.learning.recipes import Outcome, recipe_of
from simulator.players.declare import Weights
from simulator.players.player import Player
from simulator.running.pools import local_pool
from simulator.search.analysis import Analyst, Question
from simulator.search.knowledge import Knowledge
from simulator.search.worlds import World
from simulator.stats import intervals
from simulator.stats.intervals import Estimate, Reading
from simulator.studies.core.profile import advice_profile
from simulator.studies.core.setting import Setting

# Effort is counted in hands played out. By default advice spends under a second of one core.
USUAL_EFFORT = 100_000
EFFORT_OF_A_WORLD = 2.5  # This pays for drawing and weighing it.
SLOWNESS_OF_PYTHON = 50  # An uncompiled strategy gets so many times less effort.
TRIAL_WORLDS = 200
FEWEST_WORLDS, MOST_WORLDS = 100, 1_000_000
BATCHES = 20
WORLDS_FOR_A_THREAD = 1000  # With fewer, making its analyst takes longer than it saves.
CHANCE, REWARD, FIRST_FIGURE = range(3)  # Among the numbers that are read from a finished world.


class Valued(NamedTuple):
    option: int
    win_share: Estimate
    loss: Estimate  # It is measured against the best option, in the same worlds.
    figures: dict[str, Estimate]  # These are the game's own, by their keys.


@dataclass(frozen=True)
class Advice:
    game: Game
    decision: Decision
    goal: str  # What the win shares are of: the hand, the rubber or the match.
    options: list[Valued]  # The best is first.
    holders: dict[int, list[Estimate]]  # By unseen key card: the chance that each seat has it.
    hands: int  # So many were played out.
    effective_worlds: int  # So many worlds of equal weight would tell as much.

    def of(self, option: int) -> Valued:
        return next(each for each in self.options if each.option == option)

    @property
    def rivals(self) -> list[Valued]:
        """These cannot be told apart from the best."""
        return [each for each in self.options[1:] if each.loss.low <= 0]


class _Batch(NamedTuple):
    weight: float
    means: Floats  # By option, and then by what was read.
    hands: int


class Adviser:
    """It judges the decisions of one game, under one set of rules."""

    def __init__(self, setting: Setting, expert: Player, others: Player | None = None) -> None:
        """With no `others`, every seat is taken to be the expert."""
        self.expert, self._setting, self._others = expert, setting, others
        self._profile, self._idle = advice_profile(setting.game), list[Analyst]()
        self._is_compiled = others is None or all(link.compiled for link in others.links)
        self._weights = next(x for x in expert.links[0].arguments if isinstance(x, Weights))
        if recipe_of(setting.game).target(setting.options) and not self._weights.tables[-1].any():
            raise BadInput(
                "Those weights do not say what a score is worth, since they are from an earlier "
                "version. Make new ones with simulate train, which can --start from them."
            )
        if others and any(link.needs_history for link in others.links):
            raise BadInput(f"The others cannot be {others.name}, which searches too. Use expert.")

    @classmethod
    def among_experts(cls, setting: Setting) -> Adviser:
        """Make the adviser that hints and reviews use, which is also `advise`'s by default."""
        return cls(setting, *setting.players("expert"))

    def worlds_for(self, board: Board, part: float = 1) -> int:
        """Find how many worlds take this part of the usual effort, by a small trial.

        Late in a hand few worlds explain the moves. Few are then played out, so more can be drawn.
        """
        with self._analyst() as analyst:
            (trial,) = analyst.choose_worlds(self._question(board, 0), TRIAL_WORLDS, MOST_WORLDS)
        each = EFFORT_OF_A_WORLD + len(board.options) * len(trial.numbers) / TRIAL_WORLDS
        effort = part * USUAL_EFFORT / (1 if self._is_compiled else SLOWNESS_OF_PYTHON)
        return max(int(round(effort / each, -2)), FEWEST_WORLDS)

    def advise(self, board: Board, worlds: int | None = None, seed: int = 0) -> Advice:
        """Judge from what the player to move can see, in worlds that the seed chooses."""
        assert board.decision
        options, worlds = self._setting.options, worlds or self.worlds_for(board)
        question = self._question(board, seed)
        known = Columns(Knowledge, question.knowledge)
        sought = list(cards.each(self._profile.key_cards(options) & int(known["hidden"][0])))
        size = math.ceil(worlds / BATCHES)

        def batch(number: int) -> _Batch:
            with self._analyst() as analyst:
                return self._batch(analyst, board, question, sought, size, number * size)

        batches = self._each_batch(batch, worlds)
        if not any(each.weight for each in batches):
            raise BadInput("None of the deals that were tried fits those moves. Raise -n.")
        pooled = _Pooled(batches, size * BATCHES)
        first = FIRST_FIGURE + 2 * len(self._profile.figures)
        seats = range(options.pack.seats)
        holders = {
            card: [intervals.rate(pooled.mean(0, first + n * len(seats) + seat)) for seat in seats]
            for n, card in enumerate(sought)
        }
        return Advice(
            self._setting.game,
            board.decision,
            self._profile.goal(options, board.state),
            self._ranked(board.options, pooled),
            holders,
            sum(each.hands for each in batches),
            pooled.effective_worlds,
        )

    def _question(self, board: Board, seed: int) -> Question:
        with self._analyst() as analyst:
            question = analyst.question_at(board)
        Columns(Knowledge, question.knowledge)["key"][0] = randomness.hand_key(seed, 0, 0)
        return question

    def _each_batch(self, batch: Callable[[int], _Batch], worlds: int) -> list[_Batch]:
        """An uncompiled strategy need not be safe for threads."""
        threads = min(self._setting.executor.workers, worlds // WORLDS_FOR_A_THREAD)
        if threads < 2 or not self._is_compiled:
            return list(map(batch, range(BATCHES)))
        with local_pool([batch], threads, compiled=True) as pool:
            return list(pool((0, number) for number in range(BATCHES)))

    @contextmanager
    def _analyst(self) -> Iterator[Analyst]:
        """Lend one that no other thread is using."""
        try:
            analyst = self._idle.pop()
        except IndexError:
            game, options = self._setting.game, self._setting.options
            analyst = Analyst(game, options, self._weights, self._others)
        yield analyst
        self._idle.append(analyst)

    def _batch(
        self,
        analyst: Analyst,
        board: Board,
        question: Question,
        sought: list[int],
        size: int,
        first: int,
    ) -> _Batch:
        assert board.decision
        own, kind, seats = board.state.seat, board.decision.kind, len(board.position.dealt)

        def read(block: Block[Any], _: Words) -> Words:
            outcome, world = block.scratch(Outcome), block.scratch(World)
            found = [outcome["chances"][:, own], outcome["rewards"][:, own]]
            for figure in self._profile.figures:
                values, counts = figure.read(block, own, kind.name, world["option"])
                found += [values * counts, counts]
            found += [world["held"][:, n] & card != 0 for card in sought for n in range(seats)]
            return np.array(found).T.reshape(LANES, -1)

        (sample,) = analyst.choose_worlds(question, size, first)
        (results,) = analyst.play_out(question, [sample.numbers], [board.options], read)
        means = (results * sample.weights[:, None]).sum(axis=1)
        means[:, :FIRST_FIGURE] /= ONE
        return _Batch(sample.total, means, len(board.options) * len(sample.numbers))

    def _ranked(self, options: list[int], pooled: _Pooled) -> list[Valued]:
        """Where the chances are equal, as in a match that is already lost, the points decide."""
        shares = [pooled.mean(place, CHANCE) for place in range(len(options))]
        order = sorted(
            range(len(options)),
            key=lambda n: (-round(shares[n].value, 9), -round(pooled.mean(n, REWARD).value, 9)),
        )
        # The best was picked from among them all, so each must be shown to be behind it with
        # Bonferroni's allowance, on one side.
        comparisons, ranked = len(options) // 2, []
        for place in order:
            loss = Estimate(0.0, 0.0, 0.0)
            if place != order[0]:
                gap = intervals.difference(shares[order[0]], shares[place], comparisons)
                loss = gap._replace(value=max(gap.value, 0.0)).within(0.0, 1.0)
            figures = {}
            for n, figure in enumerate(self._profile.figures):
                reading = pooled.mean(place, FIRST_FIGURE + 2 * n, FIRST_FIGURE + 2 * n + 1)
                is_rate = figure.column.style == "percent"
                figures[figure.column.key] = (intervals.rate if is_rate else intervals.mean)(
                    reading
                )
            ranked.append(Valued(options[place], intervals.rate(shares[place]), loss, figures))
        return ranked


class _Pooled:
    """The batches together. Each counts by the root of how well its worlds explain the moves.

    With the full weights, one lucky world can outweigh every other batch, and advice is then too
    sure of itself. The root matters less and less as the batches grow, and their weights even out.
    """

    def __init__(self, batches: Sequence[_Batch], worlds: int) -> None:
        weights = np.array([each.weight for each in batches])
        self._weights = np.sqrt(weights) / np.sqrt(weights).sum()
        self._means = np.array([each.means for each in batches])
        # This is Kish's effective size, with the spread of the weights judged from the batches'.
        spread = max(float(np.square(weights / weights.sum()).sum()) - 1 / len(batches), 0.0)
        self.effective_worlds = max(round(1 / (1 / worlds + spread)), 1)

    def mean(self, option: int, total: int, count: int | None = None) -> Reading:
        totals = self._weights * self._means[:, option, total]
        counts = self._weights * (1 if count is None else self._means[:, option, count])
        if not (share := counts.sum()):
            return Reading(math.nan, np.zeros(len(counts)), 0, 0)
        value = round(float(totals.sum() / share), 12)
        batches = max(round(share**2 / np.square(counts).sum()), 1)
        samples = max(round(self.effective_worlds * share), 1)
        return Reading(value, (totals - value * counts) / share, samples, batches)

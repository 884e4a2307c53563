"""The study of an auction: how often is each bid made, what does it earn, and what should one bid?

What it counts and reports is the game's own affair, in the `bids` of its profile.
"""

from typing import Any, Unpack

from simulator.files import Place
from simulator.games.registry import game_named
from simulator.players.parameters import DEFAULT
from simulator.reports import Result
from simulator.running.executor import Executor
from simulator.studies.core.profile import needed
from simulator.studies.core.setting import Count, Strategies, Strategy
from simulator.studies.core.study import Progress, Study, conduct
from simulator.studies.run.lineup import LogKeywords, plan_lineup


def bids(
    game: str = "troika",
    strategy: Strategy = DEFAULT,
    against: Strategies = DEFAULT,
    n: Count = 100_000,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: Place | None = None,
    progress: Progress | None = None,
    **settings: Unpack[LogKeywords],
) -> Result:
    """Study the contracts in `n` matches or hands, as `simulate bids` does. See `run`."""
    given = {"game": game, "strategy": strategy, "against": against, "n": n}
    return conduct(plan, jobs, scheduler, out, progress, **given, **settings)


def plan(executor: Executor, **given: Any) -> Study:
    topic = needed(game_named(given["game"]), lambda profile: profile.bids)
    return plan_lineup("bids", topic, executor, **given)

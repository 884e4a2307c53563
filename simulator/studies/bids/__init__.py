"""The bidding study: how often is each bid made, and what does it earn, and what should one bid?"""

from typing import Any, Unpack

from simulator.files import Place
from simulator.players.parameters import DEFAULT
from simulator.reports import Result
from simulator.running.executor import Executor
from simulator.studies.bids import advice, circumstances, contracts
from simulator.studies.bids.tallies import circumstance_tallies
from simulator.studies.matchup import design, length, telling
from simulator.studies.matchup.design import LogKeywords
from simulator.studies.matchup.section import Design, Played, Section
from simulator.studies.setting import Count, Strategies, Strategy
from simulator.studies.study import Progress, Study, conduct


def _sections(played: Played) -> list[Section]:
    return [
        *contracts.sections(played),
        *circumstances.sections(played),
        *length.sections(played, limited="match")[:1],
    ]


_NAMES = (*contracts.NAMES, *circumstances.NAMES, *length.NAMES, *advice.NAMES)
DESIGNS = {
    "troika": Design(
        "bids",
        circumstance_tallies,
        _sections,
        _NAMES,
        contracts.GLOSSARY,
        telling.in_troika,
        advice.experiment,
    )
}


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
    return design.plan(DESIGNS, executor, **given)

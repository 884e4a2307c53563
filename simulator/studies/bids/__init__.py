"""The bidding study: how often is each bid made, and what does it earn?"""

from collections.abc import Iterable
from typing import Unpack

from reports.result import Result
from simulator.files import Place
from simulator.players.parameters import DEFAULT
from simulator.running.dispatch import Progress
from simulator.studies.bids import circumstances, contracts
from simulator.studies.bids.tallies import circumstance_tallies
from simulator.studies.matchup import length, telling
from simulator.studies.matchup.design import Keywords, Request, Strategy, carry_out
from simulator.studies.matchup.section import Design, Played, Section


def _sections(played: Played) -> list[Section]:
    return [
        *contracts.sections(played),
        *circumstances.sections(played),
        *length.sections(played, limited="match")[:1],
    ]


_NAMES = (*contracts.NAMES, *circumstances.NAMES, *length.NAMES)
DESIGNS = {
    "troika": Design(
        "bids", circumstance_tallies, _sections, _NAMES, contracts.GLOSSARY, telling.in_troika
    )
}


def bids(
    game: str = "troika",
    strategy: Strategy = DEFAULT,
    against: Strategy | Iterable[Strategy] = DEFAULT,
    n: int | float | str = 100_000,
    *,
    jobs: int | None = None,
    out: Place | None = None,
    progress: Progress | None = None,
    **settings: Unpack[Keywords],
) -> Result:
    """Study the contracts in `n` matches or hands, as `simulate bids` does. See `run`."""
    return carry_out(DESIGNS, Request(game, strategy, against, n, **settings), jobs, out, progress)

"""The plain run: how does one strategy fare against others?"""

from collections.abc import Iterable
from typing import Unpack

from reports.result import Result
from simulator.files import Place
from simulator.players.parameters import DEFAULT
from simulator.running.dispatch import Progress
from simulator.studies.matchup.design import Keywords, Request, Strategy, carry_out
from simulator.studies.run import treason, troika

DESIGNS = {"treason": treason.DESIGN, "troika": troika.DESIGN}


def run(
    game: str = "treason",
    strategy: Strategy = DEFAULT,
    against: Strategy | Iterable[Strategy] = DEFAULT,
    n: int | float | str = 100_000,
    *,
    jobs: int | None = None,
    out: Place | None = None,
    progress: Progress | None = None,
    **settings: Unpack[Keywords],
) -> Result:
    """Play `n` deals, rubbers or matches in every seating, as the `simulate` command does.

    A strategy is a SPEC such as `"kirby:until=4"`, or a function marked with `@strategy`. The other
    keywords are `unit`, `seed`, `log`, `holding`, `interpret`, `rules` (a preset or a file) and
    `rule`, which changes options, as in `{"players": 4}`. A report is written only if `out` names a
    folder. `progress(done, n)` is called as the run goes on.
    """
    return carry_out(DESIGNS, Request(game, strategy, against, n, **settings), jobs, out, progress)

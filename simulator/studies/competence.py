"""The test that a trained expert must pass before any verdict rests on its play."""

from simulator.games.game import Game
from simulator.games.options import Options
from simulator.learning.experts import playing
from simulator.learning.recipes import recipe_of
from simulator.learning.weights import Expert
from simulator.players.lineup import line_up
from simulator.players.player import player
from simulator.running.dispatch import play
from simulator.running.executor import Executor, silence
from simulator.running.job import Job
from simulator.stats.intervals import rate
from simulator.studies.matchup.outcomes import Outcomes
from simulator.studies.matchup.tallies import contest_tallies

RIVALS = ("random", "steady")
DEALS = {"hand": 4000, "match": 1500}
LONGEST_MATCH = 200  # Hands. Poor bidders may never reach the target.
TOLERANCE = 0.03  # Of win share, so that it can pass where nobody can do better than par.


def failure(expert: Expert, game: Game, options: Options, executor: Executor) -> str | None:
    """The first rival that the expert is not shown to be a match for, if there is one."""
    unit, sides, tested = recipe_of(game).unit, options.sides, playing(expert, game, options)
    brief = options.model_copy(update={"max_hands": min(dict(options)["max_hands"], LONGEST_MATCH)})
    for rival in RIVALS:
        lineup = line_up(tested, [player(rival, game)], sides, game.team_size)
        tallies = contest_tallies(sides, 2, unit)
        job = Job(game, brief, unit, lineup, 0, DEALS[unit], tallies=tallies, batches=64)
        ((deals, counts, _),) = play([job], executor._replace(report=silence))
        if deals < job.deals:
            raise KeyboardInterrupt
        if rate(Outcomes(counts["contests"], deals)[0,].share).low < 1 / sides - TOLERANCE:
            return rival
    return None

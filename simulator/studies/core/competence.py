"""The test that a trained expert must pass before any verdict rests on its play."""

from simulator.games.game import Game
from simulator.games.options import Options
from simulator.learning.experts import playing
from simulator.learning.recipes import recipe_of
from simulator.learning.weights import Expert
from simulator.players.lineup import line_up
from simulator.players.player import player
from simulator.running.executor import Executor, silence
from simulator.running.job import Job
from simulator.stats.intervals import rate
from simulator.studies.core.outcomes import contest_tallies
from simulator.studies.core.runner import play_all, whole

RIVALS = ("random", "steady")
HANDS, LONGER_CONTESTS = 4000, 1500  # The test plays so many of one or the other.
LONGEST_MATCH = 200  # It is in hands. Poor bidders may never reach the target.
TOLERANCE = 0.03  # So much win share is allowed, for games where nobody can do better than par.


def failure(expert: Expert, game: Game, options: Options, executor: Executor) -> str | None:
    """Name the first rival that the expert is not shown to be a match for, if there is one."""
    unit, sides = recipe_of(game).unit(options), options.sides
    tested = playing(expert, game, options)
    limits = {key: min(value, LONGEST_MATCH) for key, value in options if key == "max_hands"}
    brief = options.model_copy(update=limits)
    deals = HANDS if unit == "hand" else LONGER_CONTESTS
    for rival in RIVALS:
        lineup = line_up(tested, [player(rival, game)], sides, game.team_size)
        tallies = contest_tallies(sides, 2, unit)
        job = Job(game, brief, unit, lineup, 0, deals, tallies=tallies, batches=64)
        (played,) = whole(play_all([job], executor._replace(report=silence)))
        if rate(played.win_share).low < played.par - TOLERANCE:
            return rival
    return None

"""The figures by which sets of rules are compared in any game. A game's profile may add more."""

from simulator.games.game import Game
from simulator.stats.intervals import Reading
from simulator.stats.replicates import Largest
from simulator.studies.balance.playing import CARELESSNESS, Runs
from simulator.studies.core.figure import WIN_SHARE, Figure
from simulator.studies.core.outcomes import LONGEST, win_share
from simulator.studies.core.profile import balance_profile, needed
from simulator.studies.core.runner import Played
from simulator.studies.core.wording import counted, plural
from simulator.studies.run.length import length_covering

TAIL = 0.95
TERMS = {
    "seat edge": "how far the best or worst seat is from an equal share of the hands won.",
    "skill's edge": "how much more than an equal share a careful player wins from careless ones.",
    "first dealer's edge": "how much more than an equal share the first dealer wins in the end.",
    "fair seats": "a seat edge under 1 point, where a point is 1% of the hands.",
}


def seat_edges(played: Played) -> list[Reading]:
    """Read each side's win share in a hand, less par, from the first to act round to the dealer."""
    seats = list(played["seats"].by("seat").values())[-played.job.options.sides :]
    return [WIN_SHARE.read(each) - played.par for each in seats]


def _seat_edge(runs: Runs) -> Reading:
    edges = seat_edges(runs["equals"])
    return Largest.of(edges if len(edges) == 2 else [*edges, *(-each for each in edges)])


def _dealer_edge(runs: Runs) -> Reading:
    played = runs["equals"]
    return win_share(played["contests"].where(seat=played.job.options.sides - 1)) - played.par


def usual_longest(runs: Runs) -> int:
    """Find the length, in hands, beyond which a contest counts as long."""
    return min(length_covering(runs["equals"], TAIL), LONGEST - 1)


def figures_for(game: Game, unit: str, longest: int) -> list[Figure[Runs]]:
    """List every figure. The long tail is the contests of more than `longest` hands."""
    own, units = balance_profile(game), plural(unit)
    race, limited = own.race, plural(needed(game, lambda profile: profile.limit).unit)
    careless = f"against copies of itself who play a random card {CARELESSNESS:.0%} of the time"
    return [
        Figure(
            "seat_edge",
            "the seat edge",
            "gap",
            _seat_edge,
            "How far from par the best or worst seat's win share is in a hand, in points.",
            preferred=-1,
            phrases=("fairer seats", "less fair seats"),
            is_headline=True,
        ),
        Figure(
            "dealer_edge",
            "the first dealer's edge",
            "gap",
            _dealer_edge,
            f"The first dealer's win share over a whole {unit}, less par, in points.",
            is_signed=True,
            preferred=-1,
            is_headline=True,
        ),
        Figure(
            "ties",
            "ties",
            "percent",
            lambda runs: runs["equals"]["races"].share(won_alone=False),
            f"The share of {plural(race)} that nobody wins alone.",
            is_headline=race == "hand",  # A match is seldom tied.
            preferred=-1,
        ),
        Figure(
            "unfinished",
            f"unfinished {limited}",
            "percent",
            lambda runs: runs["equals"]["stops"].share(stopped=True),
            f"The share of {limited} that max_hands stops.",
            preferred=-1,
        ),
        Figure(
            "length",
            f"hands a {unit}",
            "number",
            lambda runs: runs["equals"].mean_length,
            f"How many hands a {unit} takes, on average.",
            unit="hands",
            phrases=(f"shorter {units}", f"longer {units}"),
            is_headline=True,
        ),
        Figure(
            "long_tail",
            f"{units} over {counted(longest, 'hand')}",
            "percent",
            lambda runs: runs["equals"].lengths.share(number=[*range(longest + 1, LONGEST + 1)]),
            f"The share of {units} that run longer than this. The length is chosen so that at most "
            f"{1 - TAIL:.0%} of the baseline's do, but is no more than {LONGEST - 1}.",
            phrases=(f"fewer very long {units}", f"more very long {units}"),
        ),
        Figure(
            "skill_in_hand",
            "skill's edge in a hand",
            "gap",
            lambda runs: WIN_SHARE.read(runs["careless"]["seats"]) - runs["careless"].par,
            f"A player's win share in a hand, less par, {careless}.",
            preferred=1,
            phrases=("less reward for skill in a hand", "more reward for skill in a hand"),
            jobs=("careless",),
            needs_skill=True,
        ),
        Figure(
            "skill",
            f"skill's edge in a {unit}",
            "gap",
            lambda runs: runs["careless"].win_share - runs["careless"].par,
            f"A player's win share in a {unit}, less par, {careless}.",
            is_headline=True,
            preferred=1,
            phrases=("less reward for skill", "more reward for skill"),
            jobs=("careless",),
            needs_skill=True,
        ),
        Figure(
            "lead_changes",
            f"lead changes a {race}",
            "number",
            lambda runs: runs["equals"]["races"].mean("lead_changes"),
            f"How often in a {race} the sole lead passes from one side to another.",
            phrases=("fewer changes of lead", "more changes of lead"),
        ),
        Figure(
            "comebacks",
            "comebacks",
            "percent",
            lambda runs: runs["equals"]["races"].where(won_alone=True).mean("comebacks"),
            f"Of the {plural(race)} won alone, those whose winner was behind {own.behind}.",
        ),
        Figure(
            "choice",
            "real choices",
            "percent",
            lambda runs: runs["equals"]["turns"].share(has_choice=True),
            "The share of turns with a choice between cards that are not as good as each other.",
            preferred=1,
        ),
        *own.figures,
    ]

"""What a game tells the studies about itself, in the `profile` of its registration.

A game that tells them nothing still has runs and tournaments, which report who wins.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from simulator.errors import BadInput
from simulator.games.game import Game
from simulator.games.registry import all_games
from simulator.running.tally import Locate, Tally

if TYPE_CHECKING:
    from simulator.compiler.lanes import Block, Words
    from simulator.games.board import Board
    from simulator.games.position import Score
    from simulator.players.player import Player
    from simulator.reports import Column
    from simulator.running.job import Job
    from simulator.stats.intervals import Reading
    from simulator.studies.balance.playing import Runs
    from simulator.studies.balance.results import Results
    from simulator.studies.core.figure import Figure
    from simulator.studies.core.runner import Played, Runner, Section
    from simulator.studies.core.setting import Setting
    from simulator.studies.effects.buckets import HandBuckets
    from simulator.studies.replay.narration import Narrator
    from simulator.studies.run.examples import ExampleDeal
    from simulator.studies.run.lineup import Experiment
    from simulator.studies.tactics.design import Design, Sweep
    from simulator.studies.train.habits import Habit


class Topic(NamedTuple):
    """Something to count while a line-up plays, and the sections that report it."""

    # This is given the options, the number of strategies and the unit.
    tallies: Callable[[Any, int, str], tuple[Tally, ...]] = lambda *_: ()
    sections: Callable[[Played], list[Section]] = lambda _: []
    names: Sequence[str] = ()  # It names every table and chart that the sections may have.
    glossary: Mapping[str, str] = {}
    experiment: Callable[[Setting, Job], Experiment | None] = lambda *_: None


class HandLimit(NamedTuple):
    """What the option `max_hands` cuts short."""

    unit: str
    locate: Locate  # It gives whether such a unit has just ended, and whether it was stopped.

    def tally(self, unit: str) -> Tally:
        return Tally("stops", {"stopped": (False, True)}, self.locate, wanted=unit != "hand")


class TacticsProfile(NamedTuple):
    """What a study of tactics tries, unless the user names their own."""

    tactics: Sequence[str] = ()
    bases: Sequence[str] = ("steady", "random")
    # These give the fields beyond the base's like, and the sweeps beyond that of a tactic's length.
    fields: Callable[[Setting, Player], dict[str, Player]] = lambda *_: {}
    sweeps: Callable[[Design], list[Sweep]] = lambda _: []
    # Each of these adds its own arms to the design. What it returns reports on them after play.
    extras: Sequence[Callable[[Design], Callable[[Runner], list[Section]] | None]] = ()
    names: Sequence[str] = ()  # It names every table and chart that the sweeps and extras may have.
    # These put a tactic's name into a sentence, as "a Kirby", and a field's after "against".
    phrases: Mapping[str, str] = {}
    glossary: Mapping[str, str] = {}


class Breakdown(NamedTuple):
    """A figure that a balance study reads in several parts, and reports in a section of its own."""

    name: str
    read: Callable[[Runs], dict[str, Reading]]
    section: Callable[[Results], Section]


class BalanceProfile(NamedTuple):
    """What a balance study plays and measures, beyond what it does in any game."""

    unit: Callable[[list[Any]], str]  # It picks the usual unit, from every variant's options.
    deals: int  # Each player plays so many under each variant, by default.
    deals_a_master_deal: int  # By default, master plays one deal in so many.
    hands_a_deal: int  # This rough figure for all of a player's jobs gives the expected time.
    alternatives: Mapping[str, Sequence[str]]  # These are tried if no option is varied.
    # A search tries every combination of these and the baseline's values, if no option is varied.
    search_space: Mapping[str, Sequence[object]]
    race: str  # Ties, changes of lead and comebacks are counted within this unit.
    behind: str  # It finishes "A comeback's winner was behind ...".
    # These include both of `balance.tallies`. It is given the options, the unit and the rule cards.
    tallies: Callable[[Any, str, int], tuple[Tally, ...]]
    figures: Sequence[Figure[Runs]] = ()
    breakdowns: Sequence[Breakdown] = ()
    # Given the options, this names any that the others make pointless. A search leaves them alone.
    pointless: Callable[[Any], Collection[str]] = lambda _: ()
    tactics: Sequence[str] = ()  # Each is played always and never, for the figures to read.


class HandFigure(NamedTuple):
    """Something that advice says of how the hand ends, beside the chance of winning."""

    column: Column
    # From finished hands, the adviser's seat, the kind of decision and the option tried in each:
    # the figure in each hand, and whether that hand counts.
    read: Callable[[Block[Any], int, str, Words], tuple[Words, Words]]
    is_shown: bool = True  # Otherwise it is only in the saved table, and perhaps in the reason.


type Figures = Mapping[str, float]  # These are one option's, by the keys of their columns.


class AdviceProfile(NamedTuple):
    """What advice, a review and play at the terminal need to know. Lists are by side."""

    goal: Callable[[Any, Any], str]  # From the options and a state: what an expert is playing for.
    # From the options, the sides' scores, and whether the target has been raised. It refuses a
    # score at which no hand would be dealt.
    score: Callable[[Any, list[int], bool], Score]
    standing: Callable[[Any, Any], tuple[str, list[int]]]  # The score, and what it counts.
    taken: Callable[[Any, Any], tuple[str, list[int]]]  # The same, within the hand.
    key_cards: Callable[[Any], int]  # From the options: those whose places matter most.
    # From a finished hand and the seats' names: who won it, and any further numbers to show.
    result: Callable[[Board, list[str]], tuple[str, dict[str, list[int]]]]
    figures: Sequence[HandFigure] = ()
    # From those figures by the options' names, the best first: a clause that says why it is the
    # best. A figure that does not apply is NaN.
    reason: Callable[[Mapping[str, Figures]], str] = lambda _: ""


class Vocabulary(NamedTuple):
    """How a report words a game's rules and players. What is left out is worded by its code."""

    usual_rules: str = "the standard rules"
    # Given the options, this states each one's value as a clause that can follow "except that".
    rules: Callable[[Any], Mapping[str, str]] = lambda _: {}
    players: Mapping[str, str] = {}  # It explains each built-in strategy and tactic in a line.
    # This states some values in fewer words than `rules`, for a list of many changes.
    brief_rules: Callable[[Any], Mapping[str, str]] = lambda _: {}


class Profile(NamedTuple):
    """All that the studies know of one game."""

    vocabulary: Vocabulary = Vocabulary()
    run: Topic = Topic()  # A plain run reports this, after who wins and how long that takes.
    example_deals: Callable[[Played], list[ExampleDeal]] | None = None
    narrate: Narrator | None = None  # With this, a replay shows the scoring.
    limit: HandLimit | None = None
    opener: str = "leader"  # It names the team on the dealer's left: "the first leader's team".
    # The options that change what a card, a trick or a contract is worth, with the fields of a view
    # that show each. The others change the deal or what is legal, which no player can miss, or say
    # only how a contest is settled from the scores.
    shown_by: Mapping[str, Collection[str]] = {}
    shown_in_play: Collection[str] = ()  # Those of them that the card play itself must heed.
    buckets: Callable[[Any], HandBuckets] | None = None  # With these, a tactic can be measured.
    tactics: TacticsProfile = TacticsProfile()
    balance: BalanceProfile | None = None  # This needs `buckets` and `limit` too.
    bids: Topic | None = None  # Only a game with an auction has this study.
    advice: AdviceProfile | None = None  # This needs an expert too.
    opponents: Sequence[str] = ("steady", "random")  # An expert's training is measured on these.
    habits: Sequence[Habit] = ()
    training: Topic = Topic()  # A training reports this of its expert, after the habits.


def profile_of(game: Game) -> Profile:
    return game.profile or Profile()


def balance_profile(game: Game) -> BalanceProfile:
    return needed(game, lambda profile: profile.balance)


def advice_profile(game: Game) -> AdviceProfile:
    return needed(game, lambda profile: profile.advice)


def needed[Part](game: Game, part: Callable[[Profile], Part | None]) -> Part:
    """Give the part of a game's profile that a study cannot do without, or else refuse the game."""
    if (found := part(profile_of(game))) is None:
        able = [each.name for each in all_games() if part(profile_of(each)) is not None]
        raise BadInput(f"This study is for {' and '.join(able)}, not {game.name}.")
    return found

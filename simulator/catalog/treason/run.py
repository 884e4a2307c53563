"""What a run of Treason reports, and the deals that it offers as examples."""

from simulator.cards import count
from simulator.catalog.treason import cards_dealt, play_figures
from simulator.catalog.treason.buckets import queens_in_words
from simulator.catalog.treason.cards_dealt import CardGroup
from simulator.catalog.treason.tallies import run_tallies
from simulator.engine.seats import unpack
from simulator.engine.trace import TAKER_SHIFT
from simulator.studies.core.profile import Topic
from simulator.studies.core.runner import Played, Section
from simulator.studies.core.wording import counted
from simulator.studies.run.examples import ExampleDeal, best


def _sections(played: Played) -> list[Section]:
    rules = played.job.options.in_force(played.job.unit)
    queens, size = queens_in_words(rules), rules.hand_size
    groups = [
        CardGroup("trumps", "trumps", 12 * size // 51),
        CardGroup("aces_and_kings", "aces and kings", 8 * size // 52),
        CardGroup("queens", queens, count(rules.treason_cards) * size // 52),
    ]
    return [
        *cards_dealt.sections(played, groups if rules.has_trumps else groups[1:]),
        play_figures.final_tricks(played),
        play_figures.falls(played, queens),
    ]


def example_deals(played: Played) -> list[ExampleDeal]:
    hands, name = played.sample, played.names[0]
    sides = played.job.options.sides
    tricks, won, top = (unpack(hands[key], sides) for key in ("tricks", "winners", "best"))
    tied = (top[:, 0] != 0) & (top.sum(axis=1) > 1)
    own, rival = tricks[:, 0], tricks[:, 1:].max(axis=1)
    taken = ((hands["trace"] != 0) & (hands["trace"] >> TAKER_SHIFT == 0)).sum(axis=1)

    def held(row: int) -> str:
        return counted(own[row], "trick")

    def loss(row: int) -> str:
        return f"{name} takes {counted(taken[row], 'trick')}, but keeps {own[row]}."

    return [
        *best(own - rival, won[:, 0], lambda x: f"{name} wins with {held(x)} to {rival[x]}."),
        *best(taken - own, taken > own, loss),
        *best(own, tied, lambda x: f"{name} ties on {held(x)}."),
    ]


NAMES = ("by_trumps", "by_aces_and_kings", "by_queens", "final_tricks", "queen_falls")
RUN = Topic(run_tallies, _sections, NAMES)

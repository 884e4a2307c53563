"""What a run of Treason reports."""

from functools import partial
from typing import cast

from simulator.cards import QUEENS, count
from simulator.games.treason.options import TreasonOptions
from simulator.studies.effects import alone
from simulator.studies.matchup import length, telling, winning
from simulator.studies.matchup.section import Design, Played, Section
from simulator.studies.run import course
from simulator.studies.run.holdings import Kind, by_holding
from simulator.studies.run.tallies import treason_tallies

_OWN_NAMES = ("by_trumps", "by_aces_and_kings", "by_queens", "final_tricks", "queen_falls")


def _sections(played: Played) -> list[Section]:
    rules = cast(TreasonOptions, played.job.options).in_force(played.job.unit)
    queens = "queens" if rules.treason_cards == QUEENS else "treason cards"
    kinds = [
        Kind("trumps", "trumps", 12 * rules.hand_size // 51),
        Kind("aces_and_kings", "aces and kings", 8 * rules.hand_size // 52),
        Kind("queens", queens, count(rules.treason_cards) * rules.hand_size // 52),
    ]
    return [
        winning.by_strategy(played),
        *winning.by_seat(played),
        *length.sections(played, limited="rubber"),
        *by_holding(played, kinds if rules.has_trumps else kinds[1:]),
        course.final_tricks(played),
        course.falls(played, queens),
    ]


DESIGN = Design(
    "run",
    treason_tallies,
    _sections,
    (*winning.NAMES, *length.NAMES, *alone.NAMES, *_OWN_NAMES),
    winning.GLOSSARY,
    telling.in_treason,
    partial(alone.experiment, tallies=treason_tallies),
)

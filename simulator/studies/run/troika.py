"""What a run of Troika reports."""

from simulator.studies.bids import contracts
from simulator.studies.bids.tallies import bid_tallies
from simulator.studies.effects import alone
from simulator.studies.matchup import length, telling, winning
from simulator.studies.matchup.section import Design, Played, Section


def _sections(played: Played) -> list[Section]:
    return [
        winning.by_strategy(played),
        *winning.by_seat(played),
        *length.sections(played, limited="match"),
        *contracts.sections(played),
    ]


DESIGN = Design(
    "run",
    bid_tallies,
    _sections,
    (*winning.NAMES, *length.NAMES, *alone.NAMES, *contracts.NAMES),
    winning.GLOSSARY | contracts.GLOSSARY,
    telling.in_troika,
    alone.experiment,
)

"""What `simulate bids` counts and reports in Troika."""

from simulator.catalog.troika import by_bid
from simulator.catalog.troika.bids import advice, answer, circumstances
from simulator.catalog.troika.tallies import circumstance_tallies
from simulator.studies.core.profile import Topic
from simulator.studies.core.runner import Played, Section
from simulator.studies.run import length


def _sections(played: Played) -> list[Section]:
    return [*by_bid.sections(played), *circumstances.sections(played), *length.sections(played)[:1]]


NAMES = (*by_bid.NAMES, *circumstances.NAMES, *length.NAMES, *advice.NAMES, *answer.NAMES)
BIDS = Topic(circumstance_tallies, _sections, NAMES, by_bid.GLOSSARY, answer.experiment)

"""What the studies know of Troika."""

from simulator.catalog.troika import counting
from simulator.catalog.troika.advice import ADVICE
from simulator.catalog.troika.balance import BALANCE
from simulator.catalog.troika.bids import BIDS
from simulator.catalog.troika.buckets import buckets
from simulator.catalog.troika.habits import HABITS
from simulator.catalog.troika.narrator import narrate
from simulator.catalog.troika.run import RUN, example_deals
from simulator.catalog.troika.tallies import LIMIT
from simulator.catalog.troika.vocabulary import VOCABULARY
from simulator.studies.core.profile import Profile, TacticsProfile

SCORING_OPTIONS = (
    "no_trump_multiplier",
    "five_value",
    "three_value",
    "overtricks",
    "defenders_score",
    "defender_cap",
    "kaiser_bid",
)
ORDER_OPTIONS = "low_no_trump", "low_counters"

PROFILE = Profile(
    vocabulary=VOCABULARY,
    run=RUN,
    example_deals=example_deals,
    narrate=narrate,
    limit=LIMIT,
    opener="bidder",
    shown_by={key: {key} for key in SCORING_OPTIONS}
    | {key: {"low", "low_cards"} for key in ORDER_OPTIONS},
    shown_in_play=ORDER_OPTIONS,
    buckets=buckets,
    tactics=TacticsProfile(bases=("expert", "steady", "random")),
    balance=BALANCE,
    advice=ADVICE,
    bids=BIDS,
    habits=HABITS,
    training=RUN._replace(glossary={**counting.GLOSSARY, **RUN.glossary}),
)

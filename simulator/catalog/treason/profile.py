"""What the studies know of Treason."""

from simulator.catalog.treason.advice import ADVICE
from simulator.catalog.treason.balance import BALANCE
from simulator.catalog.treason.buckets import buckets
from simulator.catalog.treason.habits import HABITS
from simulator.catalog.treason.narrator import narrate
from simulator.catalog.treason.run import RUN, example_deals
from simulator.catalog.treason.tactics import TACTICS
from simulator.catalog.treason.tallies import rubber_end
from simulator.catalog.treason.vocabulary import VOCABULARY
from simulator.studies.core.profile import HandLimit, Profile

PROFILE = Profile(
    vocabulary=VOCABULARY,
    run=RUN,
    example_deals=example_deals,
    narrate=narrate,
    limit=HandLimit("rubber", rubber_end),
    shown_by={
        "treason_cards": {"treason", "treason_cards"},
        "penalty": {"at_risk", "penalty_halves", "penalty_tricks"},
        "treason_trick_counts": {"at_risk", "treason_trick_counts"},
        "tricks_to_win": {"rubber_tricks", "tricks_to_win"},
    },
    buckets=buckets,
    tactics=TACTICS,
    balance=BALANCE,
    advice=ADVICE,
    opponents=("steady", "whist", "random"),
    habits=HABITS,
)

"""Reads weights of format 1, which had one table for each decision and named no features."""

from collections.abc import Mapping

import numpy as np

from simulator.compiler.vectors import Table

WIDTH = 32

# Each table's features in order, with their sizes. Those with a star were there only under a trick
# rule that heeds cards of its own.
_RULE_SITUATION = "*rule_cards_on_table:12 *rule_cards_in_hands:54"
_RULE_OPTION = "*exact_card:52 *among_rule_cards:36"
_HAND = "counters_and_hearts:36 counters_and_spades:36 top_hearts:64"
FEATURES = {
    "treason": {
        "play": "turn:54 own_tricks:60 lead_over_left:57 lead_over_right:57 best_case:57 taker:60 "
        "queens:60 trump_lengths:72 trump_dangers:64 side_masters:49 "
        f"{_RULE_SITUATION} manner:144 unseen_around:169 own_around:364 unseen_beyond_own:200 "
        f"{_RULE_OPTION}"
    },
    "troika": {
        "bid": f"{_HAND} top_of_best_suit:64 length_of_best_suit:72 beside_best_suit:64 "
        "top_spades:64 better_minor:64 worse_minor:64 bidders:32 "
        "high_bid:52 our_distance:48 their_distance:48 lead:100 exact_bid:26 strain:36 level:26",
        "trumps": f"{_HAND} top_trumps:64 trump_length:72 side_suits:64",
        "play": "turn:64 points_needed:72 counters_and_taker:64 trump_lengths:81 "
        "contract_and_five:64 voids:64 trick_so_far:64 masters:72 heart_lengths:81 distances:64 "
        f"{_RULE_SITUATION} manner:50 unseen_around:64 own_around:72 voids_in_suit:64 "
        f"counter_of_suit:72 unseen_beyond_own:48 {_RULE_OPTION}",
    },
}


def arrays_of_format_1(
    game: str, has_rule_cards: bool, tables: Mapping[str, Table]
) -> dict[str, Table]:
    arrays = {}
    for kind, listed in FEATURES[game].items():
        present = [
            x.lstrip("*").split(":") for x in listed.split() if has_rule_cards or x[0] != "*"
        ]
        ends = np.cumsum([int(size) for _, size in present])
        if tables[kind].shape != (ends[-1], WIDTH):
            raise ValueError(f"not a table for {kind}")
        for (name, _), array in zip(present, np.split(tables[kind], ends[:-1]), strict=True):
            arrays[f"{kind}/{name}"] = array
    return arrays

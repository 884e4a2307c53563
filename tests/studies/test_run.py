"""What a plain run counts."""

from collections import Counter

from reference.logs import takers


def test_a_queen_that_changes_hands_falls_to_whoever_plays_it(logged):
    rule = {"pass_cards": 3, "dealer_swaps": True}
    result, log = logged(strategy="random", against="steady", n=30, rule=rule, jobs=1)
    expected = Counter()
    for line in log:
        leader = 0
        for number, (taker, trick) in enumerate(takers(line, leader, 3), start=1):
            players = [line["strategies"][(leader + place) % 3] for place in range(3)]
            expected.update((x, number) for x, y in zip(players, trick, strict=True) if y[0] == "Q")
            leader = taker
    falls = result.tables["queen_falls"].set_index(["strategy", "trick"])["cards"]
    assert falls[falls > 0].to_dict() == expected

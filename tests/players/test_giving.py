"""A strategy's part in passing and discarding."""

from collections import Counter

import pytest

import simulator
from simulator import BadInput, StrategyFault, best_card, strategy
from simulator.cards import any_card, count, lowest
from simulator.testing import bids, gives, names_trumps, plays

EXCHANGES = {"pass_cards": 2, "dealer_swaps": True}


def given(log):
    return [line["exchanges"] for line in log]


def test_a_strategy_that_only_plays_leaves_it_to_steady_even_with_a_parameter_called_give(logged):
    @strategy("treason")
    def old(view, give: int = 0, play: int = 0):
        return lowest(view.legal)

    ours = logged(strategy=old, against=old, rule=EXCHANGES, n=20)[1]
    assert given(ours) == given(logged(rule=EXCHANGES, n=20)[1])


def test_each_card_given_has_random_numbers_of_its_own(logged):
    settings = {"strategy": "random", "against": "random", "n": 3000}
    _, log = logged(**settings, rule={"hand_size": 4, "pass_cards": 2})
    pairs = Counter(tuple(map(x["cards"][0].index, x["exchanges"][0]["gave"])) for x in log)
    assert list(pairs.values()) == pytest.approx([500] * 6, abs=75)


def test_best_card_weighs_all_eighteen_of_the_dealer_s_cards(logged):
    def rank(view, card):
        return count(card - 1)

    top = strategy("treason", "give")(lambda view: best_card(view, rank))
    for line in logged(strategy=top, against=top, rule="dealer_swaps=true", n=30)[1]:
        held = [*line["cards"][2], line["turned"]]
        assert line["exchanges"][0]["gave"] == [max(held, key=simulator.cards.NAMES.index)]


def test_discarding_a_counter_stops_the_run():
    careless = strategy("troika", "give")(lambda view: any_card(view.hand, view.noise))
    with pytest.raises(StrategyFault, match=r"illegal card (5H|3S) .* giving up a card"):
        simulator.run("troika", careless, n=50, rule="kitty=true", unit="hand")


def test_steady_gives_from_its_shortest_suit():
    rule = {"hand_size": 6, "pass_cards": 2}
    assert gives("steady", "Q.2.K3.54", trumps="H", rule=rule) == "4C 5C"
    assert gives("steady", "Q.2.K3.54", trumps="S", rule=rule) == "QS 2H"
    assert gives("steady", "Q.2.K3.54", takes="9D", rule=rule | EXCHANGES) == "2H"
    troika = {"game": "troika", "rule": {"kitty": True, "pass_cards": 1, "low_no_trump": "above"}}
    assert gives("steady", "3.95.K8.AQJ", **troika) == "KD"
    assert gives("steady", "3.95.K8.AQJ", takes="7C TC", **troika) == "8D KD"
    assert gives("steady", "3.95.K8.AQJ", takes="7C TC", contract="7LN", **troika) == "KD 8D"
    with pytest.raises(BadInput, match="unless the rule kitty is set"):
        gives("steady", "3.95.K8.AQJ", takes="7C TC", game="troika")


def test_other_positions_can_be_set_up_where_cards_change_hands():
    rule = {"kitty": True, "pass_cards": 3, "low_no_trump": "below"}
    assert names_trumps("steady", "98.8.8.AKQJ", rule=rule) == "C"
    assert bids("steady", "83.85.87.87", "pass pass 6LN", rule=rule) == "6LN"
    assert plays("steady", "8C KC", "9C TC JC", "LN", game="troika", rule=rule) == "8C"
    assert plays("steady", "QS 4S", "KS", "H", rule=EXCHANGES) == "QS"


@pytest.mark.parametrize("game", ["treason", "troika"])
def test_steady_gives_better_than_at_random(game):
    result = simulator.run(
        game, against="steady:give=random", rule="pass_cards=2", n=2000, unit="hand"
    )
    assert result.tables["strategies"]["win_share_low"][0] > {"treason": 0.38, "troika": 0.55}[game]

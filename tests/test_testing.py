"""Positions set up in a line."""

import pytest

from simulator import BadInput, StrategyFault, strategy
from simulator.cards import card, highest, lowest
from simulator.testing import bids, names_trumps, plays


def test_a_position_gives_the_view_that_it_should():
    seen = []

    @strategy("treason")
    def witness(view):
        seen.append(view)
        return highest(view.legal)

    played = plays(witness, "2H 9h, QC", "KS 5H", "hearts", played="AS", trick=4, tricks=(3, 0, 1))
    (view,) = seen
    assert played == "QC"
    assert (view.beaters, view.winning, view.taker) == (card("9H"), card("5H"), 2)
    assert (view.last, view.trick, view.at_risk, view.taker_tricks) == (True, 4, 3, 1)
    assert view.unseen.bit_count() == 52 - 6
    assert view.voids[2] & card("2S")


def test_built_in_players_and_tactics():
    assert plays("steady", "QS 4S AH", "KS", "H", tricks=(0, 0, 3)) == "QS"
    assert plays("kirby", "QS 4D") == "QS"
    assert plays("kirby", "QS 4D", trick=6) == plays("kirby", "QS 4D", tricks=[2]) == "4D"
    assert plays("steady", "5H 9H", "AH 8H", "C", game="troika") == "5H"
    assert plays("steady", "5H 9H", "8H AH", "C", game="troika") == "9H"
    assert plays("steady", "3S 9S", "8S AS", "C", game="troika") == "3S"


def test_bids_and_trumps():
    strong, weak = "AH AC KC QC JC TC AD 3S", "8C 9C 8D 9D 8H 9H 8S 9S"
    assert names_trumps("steady", strong) == "C"
    assert bids("steady", strong, "pass pass 7") == "7"
    assert bids("steady", strong, "pass pass 7", rule={"dealer": "must_beat"}) == "8"
    assert bids("steady", weak) == "pass"
    assert bids("steady", weak, "pass pass pass") == "6"
    fair = "AC KC 9C 8D 9D 8H 8S 9S"
    assert (
        bids("steady", fair, "6", scores=(0, 0))
        == "pass"
        != bids("steady", fair, "6", scores=(0, 48))
    )


def test_mistakes_are_named():
    with pytest.raises(BadInput, match="QS twice"):
        plays("steady", "QS 4S", "QS")
    with pytest.raises(BadInput, match="Did you mean 'best_rival'"):
        plays("steady", "QS", best_rivals=3)
    with pytest.raises(BadInput, match="2C is not in troika's pack"):
        bids("steady", "AKQ.AKQ.A.2")
    with pytest.raises(BadInput, match="a trick below 17"):
        plays("steady", "QS", trick=17)
    with pytest.raises(BadInput, match="Bid 2 cannot be 6"):
        bids("steady", "AKQJ.AKQJ.-.-", "7 6")
    with pytest.raises(StrategyFault, match=r"chose 2C\. The legal cards were 4S"):
        plays(strategy("treason")(lambda view: lowest(view.hand)), "2C 4S", "KS")


def test_positions_are_read_as_players_write_them():
    assert plays("steady", "♠Q4 ♥A", "king of spades", "♥", tricks=(0, 0, 3)) == "QS"
    assert bids("steady", "3.A.A.AKQJT", "P, P, seven") == "7"
    assert bids("steady", "3.A.A.AKQJT", "P P P", rules="saskatchewan") == "7"
    raiser = strategy("troika", "bid")(lambda view: lowest(view.legal & -2 * view.high_bid))
    assert bids(raiser, "98.98.98.98", "7 no trump") == "8"
    assert bids(raiser, "98.98.98.98", high_bid="9N") == "10"


@pytest.mark.parametrize(
    ("position", "complaint"),
    [
        (lambda: plays("steady", "QS", trumps="stuff"), "'stuff' is not a suit"),
        (lambda: plays("steady", "QS", trumps="nine"), "'nine' is not a suit"),
        (lambda: plays("steady", "QS", tricks=(0, 0, 0, 2)), "there are 3 players"),
        (lambda: plays("steady", "QS", tricks=(1, 0), game="troika"), "counts points"),
        (lambda: plays("steady", "AKQ.AKQ.AKQ.-", game="troika"), "has 9 cards"),
        (lambda: plays("steady", "QS", table="A.K.-.-"), "in order"),
        (lambda: bids("steady", "AS KS"), "8 cards in the auction, but 'AS KS' has 2"),
        (lambda: bids("steady", "AKQ.AKQ.AKQ.A"), "has 10"),
        (lambda: names_trumps("steady", "AS KS"), "has 2"),
        (lambda: names_trumps("steady", "AKQ.AKQ.AKQ.A"), "has 10"),
    ],
)
def test_what_cannot_be_used_is_refused(position, complaint):
    with pytest.raises(BadInput, match=complaint):
        position()

"""`--holding` deals one seat what is asked, and everything else as fairly as ever."""

from collections import Counter

import pytest
from reference import troika
from scipy import stats

import simulator


def trumps(line, seat):
    return sum(card[1] == line["trumps"] for card in line["cards"][seat])


@pytest.mark.parametrize("typed", ["QS QH TH", "qs,qh, 10H", "Q♠ Q♥ T♥️", "th;qh;qs"])
def test_cards_can_be_typed_in_several_ways(typed):
    assert simulator.run(holding=typed, n=1).settings["holding"] == "QS QH TH"


def test_the_holder_gets_the_same_hand_in_every_seat_and_is_counted_apart(logged):
    result, log = logged(holding="QS AH queens=1 trumps = 3..5 hearts=4+", n=200)
    assert list(result.tables["strategies"]["strategy"]) == ["steady", "steady#2"]
    for line in log:
        seat = line["strategies"].index("steady")
        hand, first = line["cards"][seat], log[3 * line["index"]]
        assert line["cards"][seat:] + line["cards"][:seat] == first["cards"]
        assert [card for card in hand if card[0] == "Q"] == ["QS"]
        assert "AH" in hand
        assert 3 <= trumps(line, seat) <= 5
        assert sum(card[1] == "H" for card in hand) >= 4
        assert len({line["turned"], *(card for each in line["cards"] for card in each)}) == 52
    assert Counter(line["strategies"].index("steady") for line in log) == {0: 200, 1: 200, 2: 200}


def test_a_condition_keeps_the_odds_of_the_hands_that_meet_it():
    table = simulator.run(holding="trumps=6+", n=60_000).tables["by_trumps"]
    seen = table.query("strategy == 'steady' and held < 10")["hands"] // 3
    odds = stats.hypergeom(51, 12, 17).pmf(range(6, 10))
    assert stats.chisquare(seen, odds / odds.sum() * seen.sum()).pvalue > 1e-4


def test_the_other_cards_go_anywhere_at_fair_odds(logged):
    log = logged(holding="QS QH", n=10_000)[1][::3]
    for card in "QD", "2C", "AS":
        places = Counter(next((n for n in range(3) if card in x["cards"][n]), 3) for x in log)
        expected = [len(log) * room / 50 for room in (15, 17, 17, 1)]
        assert stats.chisquare([places[n] for n in range(4)], expected).pvalue > 1e-4


def test_a_game_s_own_redeals_still_apply(logged):
    _, log = logged(holding="aces=2", rule="turned_treason=redeal", n=300)
    assert "Q" not in {line["turned"][0] for line in log}
    _, log = logged(game="kaiser", strategy="bold", holding="5H AH AS AD AC KH KS KD", n=400)
    assert not any(troika.is_misdeal(line["cards"]) for line in log)
    holders = [next(n for n in range(4) if "5H" in line["cards"][n]) for line in log]
    assert Counter(holders) == dict.fromkeys(range(4), 400)
    assert {line["strategies"][seat] for line, seat in zip(log, holders, strict=True)} == {"bold"}

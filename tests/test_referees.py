"""Outside engines check who plays next, what is legal and who takes each trick."""

import pytest
from reference.tricks import RANKS

import simulator
from simulator import strategy
from simulator.cards import any_card, names

pyspiel = pytest.importorskip("pyspiel")


def action(card):
    return 4 * RANKS.index(card[0]) + "CDSH".index(card[1])


def oh_hell(cards, turned, dealer):
    size = len(cards[0])
    game = pyspiel.load_game("oh_hell", {"players": len(cards), "num_tricks_fixed": size})
    state = game.new_initial_state()
    dealt = [action(hand[place]) for place in range(size) for hand in cards]
    bids_of_nothing = [52] * len(cards)
    for each in [size, dealer, *dealt, action(turned), *bids_of_nothing]:
        state.apply_action(each)
    return state


@pytest.mark.parametrize("players", [3, 4, 5])
def test_openspiel_agrees_with_treason_s_trick_play(players, logged):
    offered = {}

    @strategy("treason", compiled=False)
    def witness(view):
        offered[view.hand, tuple(card for _, card in view.history)] = view.seat, names(view.legal)
        return any_card(view.legal, view.noise)

    # With no penalty, a player's points are the tricks that they took.
    rule = {"players": players, "penalty": 0, "treason_trick_counts": True}
    _, log = logged(strategy=witness, against=witness, rule=rule, unit="rubber", n=25, jobs=1)
    for line in log:
        state = oh_hell(line["cards"], line["turned"], line["dealer"])
        hands = [sum(map(simulator.cards.card, cards)) for cards in line["cards"]]
        history = ()
        for card in line["plays"]:
            seat, legal = offered[hands[state.current_player()], history]
            assert seat == state.current_player()
            assert sorted(map(action, legal)) == state.legal_actions()
            state.apply_action(action(card))
            history += (simulator.cards.card(card),)
            hands[seat] -= history[-1]
        # Oh Hell gives a point a trick, and 10 for making a bid, here of no tricks.
        assert state.returns() == [points or 10 for points in line["points"]]

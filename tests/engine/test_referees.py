"""Outside engines check who plays next, what is legal and who takes each trick."""

import pytest
from reference.tricks import RANKS

from simulator import cards, strategy
from simulator.auction import NO_TRUMP_BIDS, SUIT_BIDS
from simulator.cards import any_card, lowest, names


class Witness:
    """A random player that notes what it is offered, by its hand and the cards played so far."""

    def __init__(self, game, **other_decisions):
        self.offered = {}

        @strategy(game, compiled=False, **other_decisions)
        def witness(view):
            played = tuple(names(card)[0] for _, card in view.history)
            self.offered[view.hand, played] = view.seat, names(view.legal)
            return any_card(view.legal, view.noise)

        self.settings = {"game": game, "strategy": witness, "against": witness, "jobs": 1}

    def offer(self, line, turn, seat):
        """Who was asked for a card, and what was legal, if the referee is right about the seat."""
        played = tuple(line["plays"][:turn])
        hand = sum(cards.card(card) for card in line["cards"][seat] if card not in played)
        return self.offered[hand, played]


def action(card):
    return 4 * RANKS.index(card[0]) + "CDSH".index(card[1])


def oh_hell_scores(line, witness, turned, dealer):
    pyspiel = pytest.importorskip("pyspiel")
    players, size = len(line["cards"]), len(line["cards"][0])
    game = pyspiel.load_game("oh_hell", {"players": players, "num_tricks_fixed": size})
    state = game.new_initial_state()
    dealt = [action(hand[place]) for place in range(size) for hand in line["cards"]]
    bids_of_nothing = [52] * players
    for each in [size, dealer, *dealt, action(turned), *bids_of_nothing]:
        state.apply_action(each)
    for turn, card in enumerate(line["plays"]):
        seat, legal = witness.offer(line, turn, state.current_player())
        assert seat == state.current_player()
        assert sorted(map(action, legal)) == state.legal_actions()
        state.apply_action(action(card))
    # Oh Hell gives a point a trick, and 10 for making a bid, here of no tricks.
    return state.returns()


@pytest.mark.parametrize("players", [3, 4, 5])
def test_openspiel_agrees_with_treason(players, logged):
    witness = Witness("treason")
    # With no penalty, a player's points are the tricks that they took.
    rule = {"players": players, "penalty": 0, "treason_trick_counts": True}
    for line in logged(**witness.settings, rule=rule, unit="rubber", n=25)[1]:
        scores = oh_hell_scores(line, witness, line["turned"], line["dealer"])
        assert scores == [points or 10 for points in line["points"]]


def troika_hands(logged, kind):
    def any_suit(view):
        return any_card(view.legal, view.noise)

    def bid_or_pass(view):
        return lowest(view.legal & kind) if view.random < 0.4 or view.legal & 1 == 0 else 1

    witness = Witness("troika", bid=bid_or_pass, trumps=any_suit)
    rule = {"five_value": 0, "three_value": 0, "max_hands": 4}
    return witness, logged(**witness.settings, rule=rule, n=40)[1]


def test_openspiel_agrees_with_troika_s_suit_contracts(logged):
    witness, log = troika_hands(logged, SUIT_BIDS)
    for line in log:
        scores = oh_hell_scores(line, witness, "2" + line["trumps"], (line["declarer"] - 1) % 4)
        tricks = [score % 10 for score in scores]
        assert line["points"] == [tricks[0] + tricks[2], tricks[1] + tricks[3]]


def test_endplay_agrees_with_troika_s_no_trump_contracts(logged):
    types = pytest.importorskip("endplay.types")
    witness, log = troika_hands(logged, NO_TRUMP_BIDS)
    for line in log:
        deal, tricks = types.Deal(), [0, 0]
        deal.first, deal.trump = types.Player(line["declarer"]), types.Denom.nt
        for seat, hand in enumerate(line["cards"]):
            deal[types.Player(seat)].extend(types.Card(card[::-1]) for card in hand)
        for turn, card in enumerate(line["plays"]):
            seat, legal = witness.offer(line, turn, deal.curplayer)
            assert seat == deal.curplayer
            assert {types.Card(each[::-1]) for each in legal} == set(deal.legal_moves())
            deal.play(card[::-1])
            tricks[deal.first % 2] += turn % 4 == 3
        assert line["points"] == tricks

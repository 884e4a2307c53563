"""Hands under every option, and others that a player could not tell from them."""

from dataclasses import replace

from reference import own_rules

from simulator import BadInput, cards
from simulator.engine.decision import EVERYONE, NOBODY
from simulator.games.board import Board
from simulator.games.options import Layer
from simulator.studies.replay.lines import replay_all

EVERY_OPTION = [
    ("treason", {}),
    ("treason", {"players": 2, "dealer_swaps": True, "pass_cards": 1, "hand_size": 9}),
    ("treason", {"hand_size": 8, "leftover": "face_down", "pass_cards": 3, "must_trump": True}),
    ("treason", {"players": 4, "hand_size": 6, "tricks_to_win": 9, **own_rules.TREASON}),
    ("troika", {}),
    ("troika", {"kitty": True, "pass_cards": 2, "must_trump": True, "all_pass": "pass_out"}),
    ("troika", {"kitty": True, "low_no_trump": "below", "kaiser_bid": True, **own_rules.TROIKA}),
]


def random_hands(game, logged, number, rule=None, player="random"):
    """Finished boards, with the lines that the compiled engine logged for them."""
    players = {"strategy": player, "against": player}
    _, log = logged(game=game.name, **players, unit="hand", n=number, rule=rule)
    options = game.options.read(Layer(rule or {}))
    return [(next(replay_all(game, options, "hand", [x])).board, x) for x in log]


def hidden_from(observer, board, turn):
    """Each card whose place the observer cannot know before that turn, with where it started."""
    position, moves = board.position, board.moves[:turn]
    players, pack = len(position.dealt), position.options.pack
    undealt = pack.cards & ~sum(position.dealt)
    known = position.dealt[observer] | position.turned
    if getattr(position.options, "leftover", "") == "face_up":
        known |= undealt
    is_passing = board.moves[turn].seen_by not in (EVERYONE, NOBODY)
    for move in moves:
        is_seen = move.seat == observer or move.seen_by >> (observer - move.seat) % players & 1
        if move.kind.noun == "card" and is_seen and (move.seen_by == EVERYONE or not is_passing):
            known |= move.choice
    if any(x.seat == observer and x.seen_by == NOBODY for x in board.moves[: turn + 1]):
        known |= undealt  # The declarer has taken the kitty.
    piles = [*position.dealt, undealt]
    return [(pile, card) for pile, some in enumerate(piles) for card in cards.each(some & ~known)]


def other_world(board, turn, observer, chance):
    """The position before a turn, had two cards that the observer cannot place been exchanged.

    Exchanging two cards of one hand changes only which of them was passed or discarded.
    """
    hidden = hidden_from(observer, board, turn)
    if len(hidden) < 2:
        return None
    (_, a), (_, b) = chance.sample(hidden, 2)

    def exchanged(some):
        return some ^ (a | b) if cards.count(some & (a | b)) == 1 else some

    position, moves = board.position, board.moves[:turn]
    choices = [exchanged(x.choice) if x.kind.noun == "card" else x.choice for x in moves]
    dealt = [exchanged(each) for each in position.dealt]
    if dealt == position.dealt and choices == [x.choice for x in moves]:
        return None
    try:
        return Board(replace(position, dealt=dealt, moves=choices)).position
    except BadInput:
        return None

"""Trick play: follow suit if you can; the highest trump takes it, or else the highest card led."""

from collections.abc import Callable, Iterator

from simulator.cards import suit_of
from simulator.compiler.arguments import Fixed
from simulator.compiler.program import Step, step
from simulator.engine import chance, trace
from simulator.engine.decision import PLAY, Ask, Decision
from simulator.engine.seats import for_seat, left_of
from simulator.engine.state import Hand


def play_trick(
    trick: int, players: int, ask: Ask, view: Callable[..., object], rules: object
) -> Iterator[Step]:
    """The steps of one trick. They leave its cards in `table` and who took it in `taker`."""
    yield step(offer_lead)
    for position in range(players):
        # Compiled for each position, a strategy sheds its branches for the others.
        leading, last = Fixed(position == 0), Fixed(position == players - 1)
        arguments = rules, trick, position, leading, last
        yield from ask(Decision(PLAY, view, arguments, trick * players + position, trick, position))
        yield step(play_card, players, trick, leading, last)


def open_hand(hand: Hand, seed: int, players: int) -> None:
    """The last seat deals first, and the deal passes clockwise."""
    hand.key = chance.players_key(chance.hand_key(seed, hand.index, hand.hand_number))
    hand.dealer = left_of(hand.dealer, players) if hand.hand_number else players - 1
    hand.acting, hand.narrowed = hand.lineup, 0


def start_play(hand: Hand, leader: int, trumps: int) -> None:
    hand.opener = hand.taker = leader
    hand.trumps = trumps
    hand.played = hand.voids = 0


def offer_lead(hand: Hand) -> int:
    hand.seat = hand.taker
    hand.options = hand.holding = dealt_to(hand, hand.taker) & ~hand.played
    return 0


def play_card(hand: Hand, players: int, trick: int, leading: bool, last: bool) -> int:
    card, seat, trumps = hand.choice, hand.seat, hand.trumps
    if leading:
        hand.table, hand.led = card, suit_of(card)
        hand.beating = hand.led & -card | trumps & ~hand.led
    else:
        beating, led = hand.beating, hand.led
        hand.table |= card
        hand.voids |= for_seat(0 if card & led else led & 0xF, seat)
        hand.taker = seat if card & beating else hand.taker
        if not last:
            higher = trumps & -card if card & trumps else led & -card | trumps
            hand.beating = higher if card & beating else beating
    if last:
        hand.played |= hand.table
        trace.record(hand, trick)
    else:
        hand.seat = left_of(seat, players)
        hand.holding = dealt_to(hand, hand.seat) & ~hand.played
        hand.options = hand.holding & hand.led or hand.holding
    return 0


def dealt_to(hand: Hand, seat: int) -> int:
    """`hand.dealt[seat]`, chosen without a gather."""
    first, second, third = hand.dealt[0], hand.dealt[1], hand.dealt[2]
    fourth, fifth = hand.dealt[3], hand.dealt[4]
    odd = seat & 1
    early, late = second if odd else first, fourth if odd else third
    return fifth if seat & 4 else late if seat & 2 else early

"""How `steady`, `cautious` and `bold` bid, name trumps and give. Their play is in club_play.py."""

from simulator import AuctionView, TroikaGiveView, strategy
from simulator.auction import (
    KAISER_BID,
    LOW_NO_TRUMP_BIDS,
    NO_TRUMP_BIDS,
    PASS,
    SUIT_BIDS,
    level_of,
    up_to,
)
from simulator.cards import (
    ACES,
    DECK,
    HEARTS,
    KINGS,
    KITTY_PACK,
    QUEENS,
    SPADES,
    SUITS,
    TROIKA_PACK,
    count,
    highest,
    in_shortest_suit,
    lowest,
    prefer,
    suits_of,
)
from simulator.cards import FIVE_OF_HEARTS as FIVE
from simulator.cards import THREE_OF_SPADES as THREE
from simulator.dominance import undominated_bids
from simulator.order import weaker, weakest
from strategies.troika.club_play import club_play

# Valuing a hand. The weights are rounded from a regression on this player's own results.


def suit_value(hand: int, trumps: int) -> int:
    """Estimate the tenths of a point that a team takes, with this hand declaring in this suit."""
    length = count(hand & trumps)
    value = 15 + 6 * count(hand & ACES) + 3 * count(hand & KINGS) + 6 * (hand & THREE != 0)
    value += 4 * count(hand & trumps & (ACES | KINGS | QUEENS))
    value += 4 * count(ACES & ~suits_of(hand | trumps))  # Suits that it can trump at once.
    value += 3 * (trumps == HEARTS) - 9 * (trumps == SPADES)
    if hand & FIVE:  # It needs guarding, and there is no catching it with trumps.
        return value + 5 * length + 6 * count(hand & HEARTS)
    return value + 9 * length - 3 * count(hand & HEARTS) + 13 * (hand & ACES & HEARTS != 0)


def no_trump_value(hand: int, best: int, second_best: int) -> int:
    """Estimate the tenths of a point at no-trump, given each suit's best and second best card."""
    solid = hand & suits_of(hand & best) & suits_of(hand & second_best)
    value = 32 + 5 * count(hand & best) + 3 * count(hand & second_best) + 3 * count(solid)
    value += 9 * (hand & THREE & ~best != 0) + 25 * (hand & FIVE & best != 0)
    return value + (7 if hand & FIVE else 16 * (hand & best & HEARTS != 0))


def top_cards(cards: int, low: int) -> int:
    """Keep the best of these cards in each suit."""
    return cards & ~weaker(cards, low)


def pack_of(has_kitty: bool) -> int:
    return KITTY_PACK if has_kitty else TROIKA_PACK


def low_value(view: AuctionView) -> int:
    pack = pack_of(view.rules.kitty)
    best = top_cards(pack, view.low)
    return no_trump_value(view.hand, best, top_cards(pack & ~best, view.low))


def best_suit(hand: int, allowed: int) -> tuple[int, int]:
    """Return the hand's value in the best of the allowed suits, and that suit."""
    best, trumps = -100, 0
    for suit in SUITS:
        value = suit_value(hand, suit) if suit & allowed else -100
        best, trumps = (value, suit) if value > best else (best, trumps)
    return best, trumps


def name_trumps(view: AuctionView) -> int:
    """Trumps: name the suit in which the hand is worth most."""
    return best_suit(view.hand, view.legal)[1]


def give(view: TroikaGiveView) -> int:
    """Give: pass partner the highest card of its shortest suit, and discard the lowest. Keep if
    possible, in this order: 5H and 3S; when discarding, the suit that it would name; the guards
    of 5H; aces. At low no-trump, "lowest" and "aces" go by which card would win.
    """
    trumps = best_suit(view.hand, DECK)[1] if view.high_bid & SUIT_BIDS else 0
    spare = prefer(prefer(view.legal, ~(FIVE | THREE)), ~trumps)
    aces = top_cards(pack_of(view.rules.kitty), view.low)
    spare = prefer(prefer(spare, ~HEARTS if view.hand & FIVE & ~aces else DECK), ~aces)
    spare = in_shortest_suit(spare, view.hand)
    return highest(spare) if view.passing else weakest(spare, view.low)


# Bidding.


@strategy("troika", "bid", trumps=name_trumps, play=club_play, give=give)
def steady(view: AuctionView, boldness: float = 0.0) -> int:
    """Bid: value the hand in points, at its best suit and at no-trump, and add `boldness`.

    It counts trump length, aces, kings, top trumps, voids, 3S, and either AH or the guards of 5H;
    at no-trump, solid suits in place of trumps and voids, less 0.6, or plus 0.6 if no-trump scores
    double; and the same at low no-trump, with the best cards for aces and kings, plus 0.6, and 2.5
    more for 5H if nothing beats it. It then takes off 0.8 to open and 1.5 to outbid partner. Over
    the other team it adds 0.3, and 0.5 as dealer, 0.8 if partner has bid, and 1.5 if their bid
    would leave them within 2 of the target. It adds 0.5 if its score means that only declaring can
    help it, 2 if defenders never score and 1.5 for a kitty; it takes off 0.8 if overtricks do not.

    A point of value affords a level, or half a level above 8. It bids if it can afford to, at
    no-trump if that is worth more or is all that it can afford. It makes the highest such bid that
    leaves 0.4 to spare, to shut others out, or else the lowest. As dealer it always makes the
    lowest, unless overtricks do not score; then it stops at the first that would win the match, or
    at the most points that can be taken. It makes a Kaiser bid only if nothing else is legal.
    """
    extra = bid_adjustment(view) + round(10 * min(max(boldness, -100.0), 100.0))
    in_suit = best_suit(view.hand, DECK)[0] + extra
    extra += 6 if view.rules.no_trump_multiplier > 1 else -6
    no_trump = no_trump_value(view.hand, ACES, KINGS) + extra
    low = low_value(view) + extra + 6 if view.low else in_suit

    options = prefer(undominated_bids(view), ~(KAISER_BID * view.rules.kaiser_bid))
    affordable = options & within(in_suit, no_trump, low) or (0 if options & PASS else options)
    favourite = NO_TRUMP_BIDS if no_trump > in_suit else SUIT_BIDS
    bids = prefer(affordable, LOW_NO_TRUMP_BIDS if low > max(in_suit, no_trump) else favourite)
    jumps = bids & within(in_suit - 4, no_trump - 4, low - 4)
    return highest(jumps) or lowest(bids) or PASS


def within(in_suit: int, no_trump: int, low: int) -> int:
    bids = SUIT_BIDS & up_to(level_for(in_suit)) | NO_TRUMP_BIDS & up_to(level_for(no_trump))
    return bids | LOW_NO_TRUMP_BIDS & up_to(level_for(low))


def level_for(value: int) -> int:
    """Even a fine hand seldom takes 10, which needs every trick or the 3S to go astray."""
    return min(2 * value, value + 80) // 20


def bid_adjustment(view: AuctionView) -> int:
    """Give the tenths of a point to add to a hand's value, for the auction, score and rules."""
    ours, theirs = view.scores
    must_declare = ours >= view.defender_cap or (view.rules.bid_to_win and ours >= view.target)
    for_rules = (0 if view.rules.defenders_score else 20) - (0 if view.rules.overtricks else 8)
    for_rules += 15 * view.rules.kitty
    if view.high_bidder in (1, 3):
        going_out = theirs + level_of(view.high_bid) + 2 >= view.target
        push = 3 + 5 * (view.position == 3) + 8 * (view.bids[2] > PASS) + 15 * going_out
    else:
        push = -15 if view.high_bid else -8
    return push + 5 * must_declare + for_rules


@strategy("troika", "bid")
def cautious(view: AuctionView, boldness: float = -1.0) -> int:
    """`steady`, valuing every hand a point lower."""
    return steady(view, boldness)


@strategy("troika", "bid")
def bold(view: AuctionView, boldness: float = 1.0) -> int:
    """`steady`, valuing every hand a point higher."""
    return steady(view, boldness)

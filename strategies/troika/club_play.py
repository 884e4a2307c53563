"""How `steady`, `cautious` and `bold` play their cards. Their bidding is in steady.py."""

from simulator import TroikaView
from simulator.cards import DECK, HEARTS, SPADES, prefer
from simulator.cards import FIVE_OF_HEARTS as FIVE
from simulator.cards import THREE_OF_SPADES as THREE
from simulator.order import at_least, stronger, strongest, weaker, weakest


def club_play(view: TroikaView) -> int:
    """Play: a "master" is a card with no higher one out in its suit. 5H is a "prize" and 3S a
    "penalty", or whichever the sign of their values makes them. At low no-trump, "high" and "low"
    go by which card would win.

    Lead the first of these that it has: a prize that no one can beat; a master trump, if declaring
    and the other team may have trumps; a master in the suit of a prize that is out; another master
    outside trumps, though not in the suit of a penalty that is out or of a prize that it holds. Of
    several, lead the highest. Otherwise lead the lowest card, keeping if possible, in this order:
    prizes; penalties; the suit of a prize yet to be played; trumps.

    Following, a card is "sure" if the next opponent should not beat it. Unless partner's card is
    sure, duck if possible a trick that costs more than half a prize. Play a prize if it or
    partner's card is sure. Drop a penalty under the other team's card if that is a master, or
    partner has played or has shown out of the suit; but first try to take a trick that holds a
    prize and is worth more than half a penalty, with the penalty if nothing else will.

    Take the trick, with neither prize nor penalty, unless it costs points or partner's card is
    sure: with the highest card if it holds a prize and others are to play; or else with the lowest
    sure card; or else the highest when third, and the lowest when second. Overtake partner only to
    shut out a card that the next opponent may hold. Otherwise play the lowest card, keeping if
    possible, in this order: prizes; penalties; those that would take the trick; trumps; masters.
    """
    five, three = view.rules.five_value, view.rules.three_value
    prizes = FIVE * (five > 0) | THREE * (three > 0)
    penalties = FIVE * (five < 0) | THREE * (three < 0)
    masters = ~weaker(view.unseen, view.low)
    if view.leading:
        return lead(view, view.legal & masters, prizes, penalties)
    return follow(view, masters, prizes, penalties)


def lead(view: TroikaView, masters: int, prizes: int, penalties: int) -> int:
    trumps_against = view.unseen & view.trumps & ~(view.voids[1] & view.voids[3])
    cashing = masters & prizes & (view.trumps if trumps_against else DECK)
    masters &= ~(prizes | penalties)
    drawing = masters & view.trumps if view.declaring and trumps_against else 0
    hunting = masters & their_suits(view.unseen & prizes)
    kept = view.trumps | their_suits(view.unseen & penalties | view.hand & prizes)
    spare = prefer(prefer(view.legal, ~prizes), ~penalties)
    spare = prefer(prefer(spare, ~their_suits(prizes & ~view.played)), ~view.trumps)
    wanted = cashing or drawing or hunting or masters & ~kept
    return strongest(wanted, view.low) or weakest(spare, view.low)


def their_suits(cards: int) -> int:
    """Give the suits of whichever of 5H and 3S are among these cards."""
    return (HEARTS if cards & FIVE else 0) | (SPADES if cards & THREE else 0)


def follow(view: TroikaView, masters: int, prizes: int, penalties: int) -> int:
    five, three = view.rules.five_value, view.rules.three_value
    worth = 1 + (five if view.table & FIVE else 0) + (three if view.table & THREE else 0)
    # A trick counts twice against a card's value, since one team gains what the other forgoes.
    rich = view.table & prizes != 0 and 2 * worth + min(five, three, 0) > 0
    costly = 2 * worth + max(five, three, 0) < 0

    sure = sure_cards(view, masters)
    partner_leads = view.taker == 2
    ours = partner_leads and view.winning & sure != 0
    theirs = not partner_leads and (
        view.position >= 2 or view.winning & (masters | view.voids[2]) != 0
    )
    losers = view.legal & ~view.beaters
    choices = losers if costly and losers and not ours else view.legal

    winners = 0 if ours or worth < 0 else view.beaters & ~prizes
    winners &= worth_overtaking(view) if partner_leads and not view.last else DECK
    winners = winners & ~penalties or winners * rich
    fight = not view.last and view.table & prizes != 0
    cheap = 0 if fight else winners & sure or winners * (view.position == 1)

    gift = choices & prizes & (DECK if ours else view.beaters & sure)
    drop = losers & penalties if theirs and not (rich and winners) else 0
    spare = prefer(prefer(prefer(choices, ~prizes), ~penalties), losers)
    spare = prefer(prefer(spare, ~view.trumps), ~masters)
    low = view.low
    return weakest(gift or drop or cheap, low) or strongest(winners, low) or weakest(spare, low)


def sure_cards(view: TroikaView, masters: int) -> int:
    """Find the cards that, once winning this trick, should hold it."""
    if view.last:
        return DECK
    out_to_follow = view.unseen & view.led & ~view.voids[1]
    if out_to_follow:
        return masters | view.trumps & ~view.led
    return masters & view.trumps if view.unseen & view.trumps & ~view.voids[1] else DECK


def worth_overtaking(view: TroikaView) -> int:
    """Find the cards that beat one with which the next opponent might beat partner's lead."""
    ruffs = view.trumps & ~view.led
    threats = view.unseen & ~view.voids[1] & (at_least(view.winning, view.led, view.low) | ruffs)
    return stronger(threats, view.low) | (ruffs if threats & view.led else 0)

"""The bidding experiment: on the same deals, one seat is made to pass or to make each bid."""

from dataclasses import replace

import numpy as np

from simulator import auction
from simulator.auction import PASS
from simulator.catalog.troika.counting import COUNTS, hand_count
from simulator.compiler.bits import count_bits
from simulator.compiler.lanes import Words
from simulator.engine.queue import strategy_at
from simulator.engine.seats import at_seat
from simulator.games.troika.state import SEATS, TroikaState, held_in_auction, ours_and_theirs
from simulator.games.troika.view import AuctionView
from simulator.players.declare import tactic
from simulator.players.player import Player, player
from simulator.running.job import Job
from simulator.running.tally import Case, Tally
from simulator.stats.histogram import Histogram
from simulator.studies.core.runner import Played
from simulator.studies.core.setting import Setting

BITS = len(auction.NAMES)
# A standing is the bit of the bid to beat, or 0, with BITS added if the bid is partner's.
STANDINGS = 2 * BITS
SITUATIONS = SEATS, STANDINGS, COUNTS
BATCHES = 64  # There are many jobs, each with many cells.
NOBODY = -1


@tactic("troika", "bid")
def made_to(view: AuctionView, call: int = PASS, second: bool = False) -> int:
    return call if (view.position >= 2) == second else 0


def standing(high_bit: int, is_partners: bool) -> int:
    return high_bit + BITS * is_partners


def outcome(state: TroikaState, call: int, second: bool, holders: Words) -> Case:
    """Count the team's first or second bidder's net points, if they made this call."""
    place = 2 * second + (strategy_at(state, state.dealer + 1 & 3) != 0)
    seat, high_bit, bidder = state.dealer + 1 + place & 3, 0, NOBODY
    for earlier in range(SEATS - 1):
        bit = at_seat(state.bids, state.dealer + 1 + earlier & 3) - 1
        high_bit, bidder = (bit, earlier) if earlier < place and bit > 0 else (high_bit, bidder)
    ours, theirs = ours_and_theirs(state.gains, seat)
    high = standing(high_bit, bidder != NOBODY and bidder == place - 2)
    holder = holders[state.seating & 3]
    counts = at_seat(state.bids, seat) == count_bits(call - 1) + 1 and holder in (NOBODY, seat)
    return counts, place & 1, high, hand_count(held_in_auction(state, seat)), ours - theirs


def calls_in(setting: Setting) -> list[int]:
    allowed = PASS | setting.options.in_force("hand").bids
    return [1 << bit for bit in range(BITS) if allowed >> bit & 1]


def jobs_for(setting: Setting, studied: Player, rival: Player) -> list[Job]:
    forcer, jobs = player(made_to, setting.game), []
    for call in calls_in(setting):
        for second in (False, True):
            job = setting.job(forcer.on(studied, arguments=(call, second)), [rival])
            holders = np.array(job.lineup.holders or [NOBODY] * SEATS, np.int64)
            places = range(SEATS)[2 * second :][:2]
            axes = {"place": places, "standing": range(STANDINGS), "count": range(COUNTS)}
            tally = Tally("net", axes, outcome, [(call, second, holders)], ("net",))
            jobs.append(replace(job, tallies=(*job.tallies, tally), batches=BATCHES))
    return jobs


def results(played: list[Played], calls: list[int]) -> dict[int, Histogram]:
    """Give each call's hands and net points, by place in the bidding, standing bid and count.

    A situation is settled before the seat speaks, so it has the same hands for every legal call.
    """
    halves = zip(calls, played[::2], played[1::2], strict=True)
    return {call: first["net"].joined("place", second["net"]) for call, first, second in halves}


def totals(results: dict[int, Histogram], amount: str | None = None) -> Words:
    """Add up the hands, or their amount, by call, place, standing bid and count."""
    axes = "place", "standing", "count"
    return np.stack([each.totals(*axes, amount=amount) for each in results.values()])

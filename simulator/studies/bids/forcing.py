"""The bidding experiment: on the same deals, one seat is made to pass or to make each bid."""

from dataclasses import replace

import numpy as np

from simulator import auction
from simulator.auction import PASS
from simulator.compiler.bits import count_bits
from simulator.compiler.lanes import Words
from simulator.engine.queue import strategy_at
from simulator.engine.seats import at_seat
from simulator.engine.tricks import held_by
from simulator.games.troika.state import SEATS, TroikaState, ours_and_theirs
from simulator.games.troika.view import AuctionView
from simulator.players.declare import tactic
from simulator.players.player import Player, player
from simulator.running.job import Job
from simulator.running.tally import SKIP, Tally
from simulator.studies.counting import COUNTS, hand_count
from simulator.studies.matchup.section import Played
from simulator.studies.setting import Setting

BITS = len(auction.NAMES)
STANDINGS = 2 * BITS  # The bit of the bid to beat, or 0; with BITS added if it is partner's.
SITUATIONS = SEATS, STANDINGS, COUNTS
HANDS, NET = range(2)  # The last axis.
BATCHES = 64  # There are many jobs, each with many cells.
NOBODY = -1


@tactic("troika", "bid")
def made_to(view: AuctionView, call: int = PASS, second: bool = False) -> int:
    return call if (view.position >= 2) == second else 0


def standing(high_bit: int, is_partners: bool) -> int:
    return high_bit + BITS * is_partners


def outcome(state: TroikaState, call: int, second: bool, holders: Words) -> int:
    """For the team's first or second bidder, if they made this call."""
    place = 2 * second + (strategy_at(state, state.dealer + 1 & 3) != 0)
    seat, high_bit, bidder = state.dealer + 1 + place & 3, 0, NOBODY
    for earlier in range(SEATS - 1):
        bit = at_seat(state.bids, state.dealer + 1 + earlier & 3) - 1
        high_bit, bidder = (bit, earlier) if earlier < place and bit > 0 else (high_bit, bidder)
    ours, theirs = ours_and_theirs(state.gains, seat)
    state.amounts[NET - 1] = ours - theirs
    row = (place & 1) * STANDINGS + standing(high_bit, bidder != NOBODY and bidder == place - 2)
    holder = holders[state.seating & 3]
    counts = at_seat(state.bids, seat) == count_bits(call - 1) + 1 and holder in (NOBODY, seat)
    return row * COUNTS + hand_count(held_by(state, seat)) if counts else SKIP


def calls_in(setting: Setting) -> list[int]:
    allowed = PASS | setting.options.in_force("hand").bids
    return [1 << bit for bit in range(BITS) if allowed >> bit & 1]


def jobs_for(setting: Setting, studied: Player, rival: Player) -> list[Job]:
    forcer, jobs = player(made_to, setting.game), []
    for call in calls_in(setting):
        for second in (False, True):
            job = setting.job(forcer.on(studied, arguments=(call, second)), [rival])
            holders = np.array(job.lineup.holders or [NOBODY] * SEATS, np.int64)
            tally = Tally(
                "net", (2, *SITUATIONS[1:]), outcome, [(call, second, holders)], amounts=1
            )
            jobs.append(replace(job, tallies=(*job.tallies, tally), batches=BATCHES))
    return jobs


def results(played: list[Played]) -> Words:
    """By call, batch, place in the bidding, standing bid and count: the hands and their net points.

    A situation is settled before the seat speaks, so it has the same hands for every legal call.
    """
    halves = [each.counts["net"] for each in played]
    return np.stack(
        [np.concatenate(pair, axis=1) for pair in zip(halves[::2], halves[1::2], strict=True)]
    )

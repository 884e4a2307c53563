"""The bidding experiment: on the same deals, one seat is made to pass or to make each bid."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator import auction
from simulator.auction import PASS
from simulator.cards import lowest
from simulator.catalog.troika.bids import by_deal, chances, counts
from simulator.catalog.troika.bids.chances import Chances, Scores
from simulator.catalog.troika.bids.counts import TERMS, Amounts, Scheme
from simulator.catalog.troika.counting import PLACES, hand_count
from simulator.compiler.bits import count_bits
from simulator.compiler.lanes import Words
from simulator.compiler.program import Step, step
from simulator.dominance import undominated_bids
from simulator.engine.decision import Ask, Decision
from simulator.engine.queue import strategy_at
from simulator.engine.seats import at_seat, for_seat
from simulator.games.troika.bidding import TRUMPS
from simulator.games.troika.options import Rules
from simulator.games.troika.state import PARTNER, SEATS, TroikaState, ours_and_theirs
from simulator.games.troika.view import AuctionView
from simulator.players.declare import tactic
from simulator.players.player import Player, player
from simulator.running.job import Job
from simulator.running.tally import Case
from simulator.studies.core.runner import Played, Runner, play_all
from simulator.studies.core.setting import Setting

BITS = len(auction.NAMES)
# A standing is the bit of the bid to beat, or 0, with BITS added if the bid is partner's.
STANDINGS = 2 * BITS
LINES = SEATS * STANDINGS  # A line of the crib is a place in the bidding, and a standing.
MOST_DEALS = 250_000  # Every deal's results are kept, so memory sets a limit.
DEALS_PER_MATCH = 10  # The scores come from one match for each so many deals.
NOBODY = -1
CUT_SHORT = for_seat(1, SEATS - 1)  # It ends a contest, and names neither team as the winner.


class Turns(NamedTuple):
    """These are many turns to bid, and what came of each call at each. Turns are the last axis."""

    calls: list[int]
    deals: int
    deal: Words
    hand: Words
    line: Words
    rough_count: NDArray[np.int16]  # This is the place of `hand_count` among its labels.
    conditions: NDArray[np.int16]
    terms: NDArray[np.int8]  # By strain and term.
    tried: NDArray[np.bool_]  # By call. A call is tried unless it is illegal or dominated.
    net: NDArray[np.int16]  # By call.
    # By call, this is its effect on the match, in the points that would have as much effect.
    worth: NDArray[np.float32]

    def pooled_with(self, later: Turns) -> Turns:
        """Add more turns, at which the higher calls may not have been tried. Those are dropped."""
        kept = len(later.calls)
        own = self._replace(tried=self.tried[:kept], net=self.net[:kept], worth=self.worth[:kept])
        later = later._replace(deal=self.deals + later.deal)
        pairs: Iterable[Any] = zip(own[2:], later[2:], strict=True)
        arrays: list[Any] = [np.concatenate(pair, axis=-1) for pair in pairs]
        return Turns(later.calls, self.deals + later.deals, *arrays)


def line_of(view: AuctionView) -> int:
    high_bit = count_bits(view.high_bid - 1) if view.high_bid else 0
    return view.position * STANDINGS + high_bit + BITS * (view.high_bidder == PARTNER)


def line_in_words(line: int) -> tuple[str, str]:
    """Name a line's place in the bidding, and its standing bid."""
    place, standing = divmod(line, STANDINGS)
    whose = "partner's" if standing >= BITS else "their"
    return PLACES[place], f"{whose} {auction.NAMES[standing % BITS]}" if standing else "none"


def calls_in(rules: Rules, top_level: int) -> list[int]:
    allowed = PASS | rules.bids & auction.up_to(top_level)
    return [1 << bit for bit in range(BITS) if allowed >> bit & 1]


@tactic("troika", "bid")
def made_to(view: AuctionView, call: int = PASS, second: bool = False) -> int:
    forced = call & undominated_bids(view) or lowest(view.legal)
    return forced if (view.position >= 2) == second else 0


@dataclass(frozen=True, kw_only=True)
class ForcedJob(Job):
    """Each deal is one hand from one of the `starts`. It is played only if the call is made."""

    starts: Words
    forced: tuple[int, bool, Words]  # These are the arguments of `_is_made`.

    def hand_steps(self, observe: Ask = lambda _: ()) -> Iterable[Step]:
        def after(decision: Decision) -> Iterable[Step]:
            dropping = [step(_drop_unless_made, *self.forced)] if decision.kind is TRUMPS else []
            return *observe(decision), *dropping

        starting = step(_start, self.starts.ravel(), self.starts.size // 4)
        return starting, *super().hand_steps(after), step(_cut_short)


def _start(state: TroikaState, starts: Words, number: int) -> int:
    row = 4 * (state.index % number)
    state.hand_number, state.rise = starts[row], starts[row + 3]
    state.dealer = starts[row] + 2 & 3  # The game passes the deal on from this seat.
    state.scores[0], state.scores[1] = starts[row + 1], starts[row + 2]
    return 0


def _drop_unless_made(state: TroikaState, call: int, second: bool, holders: Words) -> int:
    state.contract = state.contract if _is_made(state, call, second, holders) else 0
    return 0


def _cut_short(state: TroikaState) -> int:
    state.contest_winners |= CUT_SHORT
    return 0


def _forced_seat(state: TroikaState, second: bool) -> int:
    return state.dealer + 1 + 2 * second + (strategy_at(state, state.dealer + 1 & 3) != 0) & 3


def _is_made(state: TroikaState, call: int, second: bool, holders: Words) -> bool:
    seat, holder = _forced_seat(state, second), holders[state.seating & 3]
    return at_seat(state.bids, seat) == count_bits(call - 1) + 1 and holder in (NOBODY, seat)


def _turn(state: TroikaState, view: AuctionView, mask: int, second: bool, scheme: Scheme) -> Case:
    cell = state.seat == _forced_seat(state, second), state.index & mask, state.seating, 0
    about = line_of(view), hand_count(view.hand), counts.conditions(view, scheme), state.seat & 1
    return *cell, view.hand, by_deal.packed(about)


def _terms(state: TroikaState, view: AuctionView, mask: int, second: bool, scheme: Scheme) -> Case:
    cell = state.seat == _forced_seat(state, second), state.index & mask, state.seating, 0
    in_suit, no_trump, low = counts.terms(view.hand, scheme)
    return *cell, _as_digits(in_suit), _as_digits(no_trump), _as_digits(low)


def _as_digits(amounts: Amounts) -> int:
    word = 0
    for number in range(TERMS):
        word |= amounts[number] << 4 * number
    return word


def _outcome(state: TroikaState, mask: int, call: int, second: bool, holders: Words) -> Case:
    team, winners = _forced_seat(state, second) & 1, state.contest_winners
    ours, theirs = ours_and_theirs(state.gains, team)
    shares = at_seat(winners, team) + 2 * at_seat(winners, team ^ 1)
    cell = _is_made(state, call, second, holders), state.index & mask, state.seating, 0
    return *cell, by_deal.packed((ours, theirs, shares, state.rise))


def try_every_call(
    runner: Runner,
    setting: Setting,
    studied: Player,
    rival: Player,
    top_level: int = auction.TOP_LEVEL,
) -> Turns:
    """Play each deal once for each call by each seat of the team, at scores from real matches.

    After Ctrl-C, the turns are those of the deals that were finished.
    """
    setting = replace(setting, deals=min(setting.deals, MOST_DEALS))
    rules, starts, model = setting.options.in_force(setting.unit), np.zeros((1, 4), np.int64), None
    if setting.unit == "match":
        few = replace(setting, deals=-(-setting.deals // DEALS_PER_MATCH))
        (matches,) = runner.play([chances.matches_job(few.job(studied, [rival]))])
        starts, won = chances.starts(matches)
        model = Chances.fit(rules, starts, won)
        starts = np.random.default_rng(setting.seed).permutation(starts)[: setting.deals]
    calls, forcer = calls_in(rules, top_level), player(made_to, setting.game)
    jobs = []
    for call, second in product(calls, (False, True)):
        team = forcer.on(studied, arguments=(call, second))
        jobs.append(_job(setting.job(team, [rival]), starts, call, second))
    return _turns(runner.count(play_all(jobs, runner.executor)), calls, starts, model)


def _job(job: Job, starts: Words, call: int, second: bool) -> Job:
    forced = call, second, np.array(job.lineup.holders or [NOBODY] * SEATS, np.int64)
    tallies = [by_deal.tally(job, "outcome", _outcome, ("packed",), forced)]
    if call == PASS:  # A turn is settled before the seat speaks, so it is the same for every call.
        given = second, counts.scheme_for(job.options.in_force(job.unit))
        tallies += [
            by_deal.tally(job, "turn", _turn, ("hand", "packed"), given, decision="bid"),
            by_deal.tally(job, "terms", _terms, ("suit", "high", "low"), given, decision="bid"),
        ]
    return by_deal.keeping(ForcedJob(**vars(job), starts=starts, forced=forced), *tallies)


def _turns(played: list[Played], calls: list[int], starts: Words, model: Chances | None) -> Turns:
    def read(name: str, number: int) -> Words:
        """Join a call's tallies for the team's first bidder and for its second."""
        halves = played[2 * number : 2 * number + 2]
        return np.concatenate([by_deal.read(each, name) for each in halves], axis=-1)

    tried = np.stack([read("outcome", n)[0] != 0 for n in range(len(calls))])
    kept = tried.any(axis=0)
    _, hand, about = read("turn", 0)[:, kept]
    line, rough_count, conditions, team = by_deal.unpacked(about)
    digits = read("terms", 0)[1:, kept]
    terms = np.stack([(digits >> 4 * n & 15).astype(np.int8) for n in range(TERMS)], axis=1)
    deal = np.nonzero(kept)[0]
    _, even, odd, rise = starts[deal % len(starts)].T
    ours, theirs = np.where(team, odd, even), np.where(team, even, odd)
    we_deal = line // STANDINGS & 1
    stakes = model.stakes(Scores(ours, theirs, rise, we_deal)) if model else 1
    net, worth = (np.zeros((len(calls), len(deal)), kind) for kind in (np.int16, np.float32))
    for number in range(len(calls)):
        we_gain, they_gain, shares, risen = by_deal.unpacked(read("outcome", number)[1, kept])
        net[number] = worth[number] = we_gain - they_gain
        if model:
            after = model.at(Scores(ours + we_gain, theirs + they_gain, risen, 1 - we_deal))
            won = (1 + (shares & 1) - (shares >> 1)) / 2
            worth[number] = (np.where(shares, won, after) - 0.5) / stakes
    known = deal, hand, line.astype(np.int64), rough_count, conditions, terms
    return Turns(calls, played[0].deals, *known, tried[:, kept], net, worth)

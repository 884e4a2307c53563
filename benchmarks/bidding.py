"""Measures whether a Troika expert's bidding is sound.

    python benchmarks/bidding.py [--weights FILE] [--rules NAME] [--rule KEY=VALUE] [-n 100000]

It plays single hands against the same expert, and counts the net points of one team. A kind
of hand is a place in the bidding, a count, and the bid that would have been made. The same changes
to steady's bidding show what the check finds where there is something to find.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import click
import numpy as np

from simulator import AuctionView, Weights, auction, built_in, strategy, tactic
from simulator.auction import (
    LOW_NO_TRUMP_BIDS,
    NO_TRUMP_BIDS,
    PASS,
    SUIT_BIDS,
    TRUMPLESS_BIDS,
    up_to,
)
from simulator.cards import each, lowest
from simulator.catalog.troika.counting import COUNTS, hand_count
from simulator.compiler.lanes import Words
from simulator.engine.queue import strategy_at
from simulator.games.troika.state import TroikaState, ours_and_theirs
from simulator.players.player import Player
from simulator.running.executor import Executor
from simulator.running.tally import Case, Tally
from simulator.stats.intervals import mean, ratio
from simulator.studies.core import inputs
from simulator.studies.core.runner import play_all
from simulator.studies.core.setting import Setting, read

CHANGES = ("one higher", "one lower", "the other strain", "pass", "low no-trump")
USUAL_BIDS = (PASS, *(auction.bid(n) for n in (6, 7)), SUIT_BIDS & ~up_to(7), TRUMPLESS_BIDS)
expert_bid, steady_bid = (built_in("troika", name, "bid") for name in ("expert", "steady"))


def changed(bid: int, legal: int, change: int) -> int:
    if change == 0:
        new = lowest(legal & ~PASS) if bid == PASS else bid << auction.WIDTH
    elif change == 1:
        new = bid >> auction.WIDTH & legal or PASS
    elif change == 2:
        cheapest = lowest(legal & NO_TRUMP_BIDS)
        new = cheapest if bid == PASS else auction.bid(auction.level_of(bid), bid & SUIT_BIDS != 0)
    elif change == 3:
        new = PASS
    else:
        new = lowest(legal & LOW_NO_TRUMP_BIDS & ~up_to(auction.level_of(bid) - 1))
    return new & legal or bid


@strategy("troika", "bid")
def tinkerer(
    view: AuctionView,
    weights: Weights,
    control: bool = False,
    second: bool = False,
    usual: int = 0,
    change: int = 0,
) -> int:
    """The team's first or second bidder changes any of the `usual` bids."""
    bid = steady_bid(view, 0.0) if control else expert_bid(view, weights, 1.0)
    is_changed = bid & usual != 0 and (view.position >= 2) == second
    return changed(bid, view.legal, change) if is_changed else bid


@tactic("troika", "bid")
def made_to(view: AuctionView, contract: int = 0) -> int:
    return contract if view.position == 0 else PASS


def net_points(state: TroikaState, place: int) -> Case:
    """Count the net points of the team under study, by the count of its player in this place."""
    seat = (state.dealer + 1 + place) & 3
    ours, theirs = ours_and_theirs(state.gains, seat)
    return strategy_at(state, seat) == 0, place, hand_count(state.dealt[seat]), ours - theirs


def points(setting: Setting, teams: Sequence[Player], rival: Player) -> list[Words]:
    """For each team, by batch, place in the bidding and count: the hands, and their net points."""
    axes = {"place": range(4), "count": range(COUNTS)}
    tally = Tally("net", axes, net_points, [(place,) for place in range(4)], ("net",))
    jobs = [setting.job(team, [rival], lambda _: (tally,)) for team in teams]
    return [played["net"].cells for played in play_all(jobs, setting.executor)]


def tinkering(setting: Setting, expert: Player, named: str, control: bool) -> None:
    (model,) = setting.players(f"{__file__}:tinkerer:{named}")
    (link,) = model.chains["bid"]

    def team(*tinker: int) -> Player:
        own = replace(link, arguments=(link.arguments[0], control, *tinker), digest="tinkerer")
        return replace(model, chains=expert.chains | {"bid": (own,)})

    print(f"\nNet points a hand from changing {'steady' if control else 'the expert'}'s bids")
    (before,) = points(setting, [team(False, 0, 0)], expert)
    for change, name in enumerate(
        CHANGES if setting.options.in_force("hand").low_cards else CHANGES[:-1]
    ):
        tinkers = list(product((False, True), USUAL_BIDS))
        played = points(setting, [team(second, bids, change) for second, bids in tinkers], expert)
        by_kind = [
            (after - before)[:, 2 * second : 2 * second + 2, :, 1].reshape(len(before), -1)
            for (second, _), after in zip(tinkers, played, strict=True)
        ]
        # The kinds that gain are picked on half of the deals, and measured on the rest.
        picking, fresh = np.hstack(by_kind)[::2], np.hstack(by_kind)[1::2]
        picked, hands = picking.sum(axis=0) > 0, before[1::2, :2, :, 0].sum(axis=(1, 2))
        gain = mean(ratio(fresh[:, picked].sum(axis=1), hands, setting.deals))
        spread = f"({gain.low:+.3f} to {gain.high:+.3f})"
        print(f"  {name:18}{gain.value:+.3f} {spread}, on {picked.sum()} kinds of hand together")


def forced_contracts(setting: Setting, expert: Player) -> None:
    """The first bidder must bid it, whatever the cards, and steady defends."""
    forcer, steady = setting.players(made_to, "steady")
    print("\nNet points in a contract that is forced on any cards\n         expert  steady")
    for contract in each(setting.options.in_force("hand").bids):
        (name,) = auction.names(contract)
        teams = [forcer.on(base, arguments=(contract,)) for base in (expert, steady)]
        results = points(setting, teams, forcer.on(steady, arguments=(0,)))
        totals = [result[:, 0].sum(axis=(0, 1)) for result in results]
        print(f"  {name:5}" + "".join(f"{net / hands:+8.2f}" for hands, net in totals))


@click.command(help=__doc__)
@click.option("--weights", help="By default, the usual expert's.")
@click.option("--rules")
@click.option("--rule", multiple=True)
@click.option("-n", default="100000")
def main(weights: str | None, rules: str | None, rule: tuple[str, ...], n: str) -> None:
    setting = read(
        Executor(inputs.workers(None)), "troika", n, unit="hand", rules=rules, rule=list(rule)
    )
    named = f"weights={weights}" if weights else ""
    (expert,) = setting.players(f"expert:{named}")
    for control in (False, True):
        tinkering(setting, expert, named, control)
    forced_contracts(replace(setting, deals=setting.deals // 10), expert)


if __name__ == "__main__":
    main()

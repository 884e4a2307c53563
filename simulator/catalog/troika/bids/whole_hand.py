"""Says what to bid with a holding that is a whole hand, just as `simulate advise` would."""

from simulator import auction, cards
from simulator.reports import Column, Row, Table
from simulator.spelling import PASS_NAME
from simulator.studies.advise import report, words
from simulator.studies.advise.account import read_account
from simulator.studies.advise.reconstruction import reconstruct
from simulator.studies.advise.valuation import Adviser
from simulator.studies.core.layout import unshown
from simulator.studies.core.runner import Runner, Section
from simulator.studies.core.setting import Setting
from simulator.studies.core.wording import as_row

NAMES = "what_to_bid", "options"
USUAL_LEVEL = 7
ELSEWHERE = "For other calls, scores or opponents, ask simulate advise."


def hand_in(setting: Setting) -> list[str]:
    """Name the cards that the holder bids with, unless they differ from deal to deal."""
    named = cards.names(setting.holding.holding.cards) if setting.holding else []
    is_whole = len(named) == setting.options.pack.hand_size
    return named if is_whole and not setting.options.in_force("hand").pass_cards else []


def open_report(runner: Runner, setting: Setting) -> None:
    """Put the answer first among the runner's sections."""
    adviser, game, options = Adviser.among_experts(setting), setting.game, setting.options
    boards = [
        reconstruct(read_account(game, options, hand_in(setting), {"bids": calls}), game, options)
        for calls in _common_calls(options.in_force("hand").bids)
    ]
    every = [adviser.advise(board, seed=setting.seed) for board in boards]
    rows: list[Row] = [
        {
            "calls": words.contract(board, board.state.seat).get("Calls", "none"),
            "bid": words.option_name(advice.decision, advice.options[0].option),
            **as_row("win_share", advice.options[0].win_share),
            "close": report.rival_names(advice),
        }
        for board, advice in zip(boards, every, strict=True)
    ]
    columns = [
        Column("calls", "Calls so far"),
        Column("bid", "Bid"),
        Column("win_share", "Win share", "percent"),
        Column("close", "May be as good"),
    ]
    table = Table(NAMES[0], "What to bid at 0-0, among experts", columns, rows, headline=True)
    findings = report.answer(every[0], "speaking first at 0-0 among experts, ")
    first, *_ = report.sections(every[0], boards[0])
    answer = Section(table, first.charts, [*findings, ELSEWHERE])
    runner.sections[:0] = [answer, unshown(Section(first.table))]
    runner.cautions += report.unproven(adviser.expert)
    runner.note_experts([adviser.expert])


def _common_calls(allowed: int) -> list[list[str]]:
    """List the auctions that a player most often speaks after, in the order of the seats."""
    suit_bids = auction.names(allowed & auction.SUIT_BIDS & ~auction.up_to(USUAL_LEVEL - 1))
    second = [[call] for call in (PASS_NAME, *suit_bids[:2])]
    return [[], *second, [suit_bids[0], PASS_NAME], [PASS_NAME] * 3]

"""Puts advice into words, tables and a chart."""

from simulator import cards
from simulator.engine.decision import GIVE, PLAY
from simulator.games.board import Board
from simulator.learning.experts import origins
from simulator.players.player import Player
from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.stats.verdicts import MARGIN
from simulator.studies.advise import words
from simulator.studies.advise.valuation import Advice
from simulator.studies.core.profile import advice_profile
from simulator.studies.core.runner import Section
from simulator.studies.core.wording import as_row, capitalised, formatted, listed, points, some_of

NAMES = "options", "outcomes", "whereabouts"
MOST_OUTCOMES, MOST_CARDS_NAMED = 5, 4
FEW_WORLDS = 50
LEANING = 0.1  # A seat is named as a card's likeliest holder only if it leads by this much.
TERMS = {
    "Loses": "the win share given up against the best choice, on the same deals. If its range "
    "starts at 0, the two cannot be told apart, though a larger -n may settle it.",
    "Your tricks": "those that you have at the end of this hand, on average.",
    "Net points": "what your team scores in this hand, less what the other scores.",
    "Bid stands": "how often it becomes the contract.",
    "Contract made": "how often the contract is made, whoever has it. For a bid, this counts only "
    "the deals on which it stands.",
}


def answer(advice: Advice, opening: str = "") -> list[str]:
    """Say what to do and why, and then how much that matters."""
    (best, *others), decision = advice.options, advice.decision
    order = capitalised(opening + words.action(decision, best.option))
    share = f"a win share of {formatted(best.win_share.value, 'percent')} in the {advice.goal}"
    if not others:
        return [f"{order}, your only choice, for {share}."]
    next_name = words.option_name(decision, others[0].option)
    figures = {
        words.option_name(decision, each.option): {key: x.value for key, x in each.figures.items()}
        for each in advice.options
    }
    reason = advice_profile(advice.game).reason(figures)
    if not (rivals := rival_names(advice)):
        rest = f"The next best, {next_name}, loses {points(others[0].loss.value)} of win share."
    elif max(each.loss.high for each in advice.rivals) < MARGIN:
        rest = f"To within a point of win share, {rivals} is as good."
    else:
        rest = f"It is too close to tell from {rivals}."
    return [f"{order}, for {share}{reason and ': '}{reason}.", rest]


def rival_names(advice: Advice) -> str:
    names = [words.option_name(advice.decision, each.option) for each in advice.rivals]
    return some_of(names, "or") if names else ""


def whereabouts(advice: Advice, board: Board) -> list[str]:
    """Say in one sentence where the key cards probably are, if the player cannot see them all."""
    if not advice.holders or advice.decision.kind is GIVE:
        return []
    names, clauses, anywhere = words.seat_names(board, board.state.seat), list[str](), list[str]()
    for card, chances in advice.holders.items():
        places = {
            f"with {words.person(x)}": chance.value
            for x, chance in zip(names, chances, strict=True)
        }
        places["out of play"] = 1 - sum(places.values())
        ranked = sorted(places, key=lambda place: -places[place])
        likeliest = [x for x in ranked if places[ranked[0]] - places[x] < LEANING]
        (name,) = cards.names(card)
        if places[ranked[1]] < 1e-9:
            clauses.append(f"{name} is {ranked[0]}")
        elif len(likeliest) >= max(min(len(names) - 1, 3), 2):
            anywhere.append(name)
        else:
            chanced = [f"{x} ({min(places[x], 0.99):.0%})" for x in likeliest]
            clauses.append(f"{name} is most likely {' or '.join(chanced)}")
    clauses = clauses[:MOST_CARDS_NAMED]
    clauses += [f"there is no telling who has {some_of(anywhere, 'or')}"] if anywhere else []
    return [f"{capitalised('; '.join(clauses))}."]


def sections(advice: Advice, board: Board) -> list[Section]:
    decision, figures = advice.decision, advice_profile(board.position.game).figures
    rows: list[Row] = [
        {"option": words.option_name(decision, each.option)}
        | as_row("win_share", each.win_share)
        | as_row("loss", each.loss)
        | {k: x for key, figure in each.figures.items() for k, x in as_row(key, figure).items()}
        for each in advice.options
    ]
    option = Column("option", capitalised(decision.kind.noun))
    columns = [
        option,
        Column("win_share", "Win share", "percent"),
        Column("loss", "Loses", "percent"),
    ]
    title, findings = f"Every choice, by its win share in the {advice.goal}", answer(advice)
    bars = [Point(row["option"], *x.win_share) for row, x in zip(rows, advice.options, strict=True)]
    level = {row["option"] for row in rows if row["loss_low"] <= 0}
    caption = " ".join(f"{label}: {text}." for label, text in position_in_words(board).items())
    caption += " Grey choices are clearly behind the best." * (len(level) < len(rows))
    series = [Series("", 0 if bar.place in level else None, [bar]) for bar in bars]
    measure = f"Win share in the {advice.goal}"
    chart = Chart(
        "options", findings[0].partition(":")[0].removesuffix("."), caption, measure, series
    )
    table = Table("options", title, columns, rows, headline=True)
    found = [Section(table, [chart], [*findings, *whereabouts(advice, board)])]
    wanted = (each.column for each in figures if each.is_shown)
    if shown := [x for x in wanted if any(row[x.key] is not None for row in rows)]:
        columns = [option, *shown]
        table = Table("outcomes", "After the best choices", columns, rows[:MOST_OUTCOMES], True)
        found.append(Section(table, question="How does this hand end?"))
    if advice.holders and decision.kind is not GIVE:
        found.append(Section(_holders(advice, board)))
    return found


def _holders(advice: Advice, board: Board) -> Table:
    own = board.state.seat
    names = words.seat_names(board, own)
    others = [(own + n) % len(names) for n in range(1, len(names))]
    keys = {seat: names[seat].replace(" ", "_") for seat in others}
    rows: list[Row] = [
        {"card": cards.names(card)[0]}
        | {k: x for seat in others for k, x in as_row(keys[seat], chances[seat]).items()}
        for card, chances in advice.holders.items()
    ]
    columns = [Column(keys[seat], capitalised(names[seat]), "percent") for seat in others]
    return Table(
        "whereabouts", "Who has the cards that matter", [Column("card", "Card"), *columns], rows
    )


def _by_suit(some: int) -> list[str]:
    return [name for suit in cards.SUITS[::-1] for name in cards.names(some & suit)[::-1]]


def position_in_words(board: Board) -> dict[str, str]:
    """Say how the account was understood, so that a slip in typing it shows."""
    assert board.decision
    state, own = board.state, board.state.seat
    names = words.seat_names(board, own)
    table = board.plays[len(board.plays) - board.decision.on_table :]
    lines = {
        "You hold": " ".join(_by_suit(state.hand)),
        "Dealer": names[state.dealer],
        **words.contract(board, own),
    }
    if board.decision.kind is PLAY:
        trick = listed(f"{names[x]} {cards.names(card)[0]}" for x, card in table) if table else ""
        lines["Trumps"] = words.trumps(board)
        lines[f"Trick {board.decision.trick + 1}"] = trick or "your lead"
        lines |= words.scores(board, own, within_hand=True)
    return lines | words.scores(board, own)


def unproven(expert: Player) -> list[str]:
    return [
        f"The expert that judges these moves has not shown that it can match {each.fails_against} "
        "under these rules, so its advice may be poor."
        for each in origins([expert])
        if each.fails_against
    ]


def cautions(advice: Advice, expert: Player) -> list[str]:
    found = unproven(expert)
    if advice.effective_worlds < FEW_WORLDS:
        found.append(
            "Few of the deals that were tried explain the others' moves well, so these figures are "
            "rough. A larger -n helps."
        )
    return found

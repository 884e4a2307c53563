"""Mixes of the strategies from which nobody would want to switch."""

import numpy as np

from simulator.reports import Column, Row, Table
from simulator.stats.equilibria import Numbers, stable_mixes
from simulator.stats.intervals import rate
from simulator.stats.verdicts import MARGIN
from simulator.studies.core.figure import WIN_SHARE
from simulator.studies.core.runner import Section
from simulator.studies.core.wording import as_row, listed, points, some_of
from simulator.studies.tournament.payoffs import Payoffs

NAMES = ("mixes",)
GLOSSARY = {
    "Stable mix": "How often to play each strategy so that, if everyone does, nobody gains by "
    "switching to any of them. It is found on half of the deals, and the gain from switching is "
    "measured on the rest. Where strategies are nearly alike, its shares are only rough.",
}
FINDING, CHECKING = slice(0, None, 2), slice(1, None, 2)  # Each takes half of the batches.
MOST_SHOWN = 5


def sections(payoffs: Payoffs) -> list[Section]:
    table, count = payoffs.table(FINDING), len(payoffs.names)
    twins = [next(x for x in range(n + 1) if _alike(table, x, n)) for n in range(count)]
    kept = sorted(set(twins))
    mixes = [x @ np.eye(count)[kept] for x in stable_mixes(table[np.ix_(*[kept] * table.ndim)])]
    rows: list[Row] = []
    findings = [f"{len(mixes)} stable mixes were found."] if len(mixes) > 1 else []
    if copies := [
        f"{payoffs.names[n]} as {payoffs.names[x]}" for n, x in enumerate(twins) if x != n
    ]:
        findings.append(f"Some did exactly alike, and count as one in a mix: {some_of(copies)}.")
    for number, mix in enumerate(mixes[:MOST_SHOWN] if payoffs.deals > 1 else (), start=1):
        shares = (payoffs.against(n, mix, CHECKING) for n in range(count))
        gains = [rate(share, count).minus(payoffs.par) for share in shares]
        for name, weight, gain in zip(payoffs.names, mix.tolist(), gains, strict=True):
            rows.append(
                {"mix": number, "strategy": name, "share": round(weight, 4)} | as_row("gain", gain)
            )
        # Switching to what everyone plays already is no switch.
        best = max((n for n in range(count) if mix[n] < 1), key=lambda n: gains[n].value)
        most = max(gain.high for gain, weight in zip(gains, mix, strict=True) if weight < 1)
        room = "no switch gains" if most <= 0 else f"a switch may gain up to {points(most)}"
        kind = "A stable mix" if most <= MARGIN else "The steadiest mix found"
        findings.append(
            f"{kind} is {_in_words(mix, payoffs.names)}. Against it the best alternative, "
            f"{payoffs.names[best]}, is worth {WIN_SHARE.gap_words(gains[best])}, so {room}."
        )
    columns = [
        Column("mix", "Mix", "count"),
        Column("strategy", "Strategy"),
        Column("share", "Share of the mix", "percent"),
        Column("gain", "Gain from switching to it, points", "gap"),
    ]
    return [Section(Table("mixes", "Stable mixes", columns, rows), [], findings)]


def _alike(table: Numbers, one: int, other: int) -> bool:
    return bool(np.allclose(table[one], table[other], rtol=0, atol=1e-12))


def _in_words(mix: Numbers, names: list[str]) -> str:
    parts = sorted(((x, name) for x, name in zip(mix, names, strict=True) if x > 0), reverse=True)
    return listed(f"{x:.0%} {name}" for x, name in parts) if parts[1:] else f"{parts[0][1]} alone"

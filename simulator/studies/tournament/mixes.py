"""Mixes of the strategies from which nobody would want to switch."""

import numpy as np

from simulator.reports import Column, Row, Table
from simulator.stats.equilibria import Numbers, stable_mixes
from simulator.stats.intervals import Estimate, rate
from simulator.stats.verdicts import MARGIN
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
QUESTION = "What would everyone end up playing?"


def sections(payoffs: Payoffs) -> list[Section]:
    table, count = payoffs.table(FINDING), len(payoffs.names)
    twins = [next(x for x in range(n + 1) if _alike(table, x, n)) for n in range(count)]
    kept = sorted(set(twins))
    mixes = [x @ np.eye(count)[kept] for x in stable_mixes(table[np.ix_(*[kept] * table.ndim)])]
    rows: list[Row] = []
    findings = []
    for number, mix in enumerate(mixes[:MOST_SHOWN] if payoffs.deals > 1 else (), start=1):
        shares = (payoffs.against(n, mix, CHECKING) for n in range(count))
        gains = [rate(share, count).minus(payoffs.par) for share in shares]
        for name, weight, gain in zip(payoffs.names, mix.tolist(), gains, strict=True):
            rows.append(
                {"mix": number, "strategy": name, "share": round(weight, 4)} | as_row("gain", gain)
            )
        if number == 1:
            findings.append(_stability(payoffs.names, mix, gains))
    if len(mixes) > 1:
        findings.append(f"That is one of {len(mixes)} stable mixes that were found.")
    if copies := [
        f"{payoffs.names[n]} as {payoffs.names[x]}" for n, x in enumerate(twins) if x != n
    ]:
        findings.append(f"Some did exactly alike, and count as one: {some_of(copies, most=2)}.")
    columns = [
        Column("mix", "Mix", "count"),
        Column("strategy", "Strategy"),
        Column("share", "Share of the mix", "percent"),
        Column("gain", "Gain from switching to it, points", "gap"),
    ]
    return [Section(Table("mixes", "Stable mixes", columns, rows), [], findings, QUESTION)]


def _stability(names: list[str], mix: Numbers, gains: list[Estimate]) -> str:
    # Switching to what everyone plays already is no switch.
    switches = [n for n in range(len(names)) if mix[n] < 1]
    best, most = max(switches, key=lambda n: gains[n].value), max(gains[n].high for n in switches)
    if most <= 0:
        loss = f"The best alternative, {names[best]}, loses {points(gains[best].value)}"
        return f"If everyone plays {_in_words(mix, names)}, nobody gains by switching. {loss}."
    kind = "A stable mix" if most <= MARGIN else "The steadiest mix found"
    return f"{kind} is {_in_words(mix, names)}. Switching from it may gain up to {points(most)}."


def _alike(table: Numbers, one: int, other: int) -> bool:
    return bool(np.allclose(table[one], table[other], rtol=0, atol=1e-12))


def _in_words(mix: Numbers, names: list[str]) -> str:
    parts = sorted(((x, name) for x, name in zip(mix, names, strict=True) if x > 0), reverse=True)
    return listed(f"{x:.0%} {name}" for x, name in parts) if parts[1:] else parts[0][1]

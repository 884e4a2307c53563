"""Measures speed, start-up and memory, beside the peers, in one run.

    python benchmarks/speed.py [--yardstick PROGRAM] [--seconds 10] [PART ...]

The parts are commands, python, rates and scale. Every rate is of the whole command, with its
start-up and statistics.
"""

import os
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path

import click
import peers
from bench import Bench, Variables

from simulator.compiler.target import target

OWN = "own_strategies.py"
PARTS = ("commands", "python", "rates", "scale")
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+bmi2"}


def everyone(strategy: str) -> str:
    return f"--strategy {strategy} --against {strategy}"


RANDOM, TROIKA = everyone("random"), "--game troika --unit hand"
FOUR_VARIANTS = "balance --vary penalty=all,half --vary ties=void,last_trick"
COMMANDS = (
    "--game treason --strategy kirby -n 100000",
    "-n 100",
    f"--strategy {OWN}:short",
    "--game troika",
    "bids",
    "tactics",
    "tournament",
    "tournament --game troika",
    f"{FOUR_VARIANTS} --strategy steady",
    FOUR_VARIANTS,
    "train",
    "train --game troika",
    "replay --index 42",
    "list",
)
CALLS = (
    "run(n=1000)",
    "run(strategy='kirby', n=100_000)",
    f"run(strategy='{OWN}:short', n=1000)",
    f"run(strategy='{OWN}:uncompiled', n=1000)",
    "run(game='troika', n=1000)",
    "run(strategy='random', against='random', n=50_000_000)",
    "tournament(n=1000)",
    "replay(index=42)",
)
TWICE = """
import time
for _ in range(2):
    started = time.perf_counter()
    import simulator
    simulator.{call}.tables
    print(time.perf_counter() - started)
"""
# Each with the cards in its hands, since it is compared with the yardstick card for card.
WORKLOADS = {
    "random": (RANDOM, 51),
    "random, matches": (f"{RANDOM} --unit match", 51),
    "steady": ("", 51),
    "steady, five players": ("--rule players=5", 50),
    "kirby v steady": ("--strategy kirby", 51),
    "kirby v steady, rubbers": ("--strategy kirby --unit rubber", 51),
    "expert": (everyone("expert"), 51),
    "steady, with a log": ("--log hands.jsonl", 51),
    "Troika random": (f"{TROIKA} {RANDOM}", 32),
    "Troika steady": (TROIKA, 32),
    "Troika steady, saskatchewan matches": ("--game troika --rules saskatchewan", 32),
    "Troika expert": (f"{TROIKA} {everyone('expert')}", 32),
    "own: short": (everyone(f"{OWN}:short"), 51),
    "own: best_card": (everyone(f"{OWN}:scoring"), 51),
    "own: a loop over cards": (everyone(f"{OWN}:looping"), 51),
    "own: uncompiled v steady": (f"--strategy {OWN}:uncompiled", 51),
}
ALSO_IN_AVX2 = ("random", "steady", "expert", "Troika steady", "own: short", "own: best_card")


def commands(bench: Bench) -> None:
    """A first run compiles or trains whatever those before it did not."""
    print(f"\n{'first':>7}{'tables':>8}{'done':>7}{'MB':>6}  seconds on all cores")
    for words in COMMANDS:
        first = bench.command(words)
        warm = min(
            (bench.command(words) for _ in range(1 if first.seconds > 15 else 3)),
            key=lambda x: x.seconds,
        )
        figures = (
            f"{first.seconds:7.1f}{warm.to_tables:8.1f}{warm.seconds:7.1f}{warm.megabytes:6.0f}"
        )
        print(f"{figures}  simulate {words}", flush=True)


def calls(bench: Bench) -> None:
    print(f"\n{'first':>7}{'again':>8}  seconds on all cores, once compiled; the first imports too")
    for call in CALLS:
        timings = [bench.python("-c", TWICE.format(call=call)) for _ in range(2)]
        first, again = map(float, timings[-1].output.split())
        print(f"{first:7.2f}{again:8.2f}  simulator.{call}", flush=True)


def rates(bench: Bench, yardstick: Path | None) -> None:
    def measure(label: str, name: str, variables: Variables | None = None) -> float:
        words, cards = WORKLOADS[name]
        rate = bench.sustained(words, variables).rate
        ratio = f"{rate * cards / 51 / peers.yardstick_rate(yardstick):.2f}" if yardstick else ""
        print(f"{label:38}{rate / 1e6:10.3f}{ratio:>13}", flush=True)
        return rate

    print(f"\n{'One core':38}{'M hands/s':>10}{'x yardstick':>13}")
    ours = {name: measure(name, name) for name in WORKLOADS}
    for name in ALSO_IN_AVX2 if target().has("avx512f") else ():
        measure(f"{name} (AVX2)", name, AVX2)
    if yardstick:
        print(f"{'yardstick':38}{peers.yardstick_rate(yardstick) / 1e6:10.3f}")
    if find_spec("pyspiel"):
        for name, peer in (
            ("Python", peers.openspiel_rate(2)),
            ("C++", peers.openspiel_native_rate(2)),
        ):
            times = f"random is {ours['random'] / peer:.0f} times as fast"
            print(f"{f'OpenSpiel oh_hell, {name}':38}{peer / 1e6:10.3f}   {times}")


def scale(bench: Bench) -> None:
    print(f"\n{'Random hands':>14}{'cores':>7}{'seconds':>9}{'M hands/s':>11}{'MB':>6}")
    bench.play(RANDOM, 1, 1)
    for n, jobs in (10**6, 2), (10**8, 1), (10**8, 2), (10**9, 2):
        run = bench.play(RANDOM, n, jobs)
        print(f"{n:14,}{jobs:7}{run.seconds:9.1f}{run.rate / 1e6:11.1f}{run.megabytes:6.0f}")


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option(
    "--yardstick",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A program that plays random Treason and prints its hands a second.",
)
@click.option("--seconds", default=10.0, help="How long to play each workload on one core.")
def main(parts: tuple[str, ...], yardstick: Path | None, seconds: float) -> None:
    print(f"{target().cpu}, {64 * target().vector_words}-bit vectors, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(Path(__file__).with_name(OWN), folder)
        bench = Bench(Path(folder), seconds)
        for part in parts or PARTS:
            if part == "rates":
                rates(bench, yardstick)
            else:
                {"commands": commands, "python": calls, "scale": scale}[part](bench)


if __name__ == "__main__":
    main()

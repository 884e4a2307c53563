"""The kernels of real runs use vector instructions, as read from their machine code.

They are compiled here for several processors and never run, so any machine can do the test.
"""

import re
from typing import NamedTuple

import llvmlite.binding as llvm
import numpy as np
import pytest

import simulator
from simulator import best_card, strategy
from simulator.cards import QUEENS, count, highest, lowest
from simulator.compiler import backend, bits, frontend, intrinsics, program
from simulator.compiler.arguments import signature
from simulator.compiler.target import Target, target

# These take the next deal from a queue, repeat a deal until it is fair, add to a histogram and
# call the other kernels. Each must go lane by lane, and any other kernel must not.
SCALAR_BY_DESIGN = {"next_hand", "redeal", "add", "drive"}
LEAST_VECTOR_SHARE = 0.25  # A scalar kernel has about 0, and a vectorised one has 0.4 to 0.95.


class Processor(NamedTuple):
    triple: str
    cpu: str
    features: str
    vector_register: str

    has = Target.has
    vector_words = Target.vector_words

    def machine(self):
        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
        architecture = llvm.Target.from_triple(self.triple)
        return architecture.create_target_machine(self.cpu, self.features, opt=3, jit=True)


X86 = {
    "AVX-512": Processor("x86_64-linux-gnu", "x86-64-v4", "+avx512f,+avx2", r"%zmm|%k\d"),
    "AVX2": Processor("x86_64-linux-gnu", "x86-64-v3", "+avx2", "%ymm"),
}
PROCESSORS = X86 | {"NEON": Processor("aarch64-linux-gnu", "generic", "+neon", r"\b[vq]\d")}


@pytest.fixture(autouse=True)
def _without_pdep(monkeypatch):
    """Translate afresh, with no instruction that only some processors have."""
    monkeypatch.delitem(intrinsics.INTRINSICS, bits.nth_bit, raising=False)
    monkeypatch.setattr(frontend, "_jittable", {})
    monkeypatch.setattr(frontend, "_translated", {})


class AboutToPlay(Exception):
    pass


def kernels_of(**settings):
    """Start a run, and return each kernel that it asks for before its first hand."""
    kernels = {}

    def note(function, layout, arguments, lanes):
        kernels[function, signature(arguments)] = function, layout, arguments, lanes
        return 0

    def stop(_):
        raise AboutToPlay

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(program, "kernel_address", note)
        patch.setattr(program.Program, "run", stop)
        with pytest.raises(AboutToPlay):
            simulator.run(n=1, jobs=1, **settings)
    return [each for each in kernels.values() if name_of(each) not in SCALAR_BY_DESIGN]


def name_of(kernel):
    return kernel[0].__name__.lstrip("_")


def only(kernels, *names):
    assert set(names) <= set(map(name_of, kernels))
    return [each for each in kernels if name_of(each) in names]


def machine_code(kernel, processor):
    function, layout, arguments, lanes = kernel
    assembly, entry, _ = frontend.translate(function, layout, arguments)
    machine = processor.machine()
    for key, value in ("triple", machine.triple), ("datalayout", machine.target_data):
        assembly = re.sub(f"target {key} = .*", f'target {key} = "{value}"', assembly)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(backend, "target", lambda: processor)
        module = backend.vectorise(assembly, entry, "kernel", layout, arguments, lanes)
    return re.findall(r"^\t([a-z].*)", machine.emit_assembly(module), re.MULTILINE)


def faults(kernels, processors=PROCESSORS):
    found = set()
    for kernel in kernels:
        for name, processor in processors.items():
            code = machine_code(kernel, processor)
            wide = [line for line in code if re.search(processor.vector_register, line)]
            if len(wide) < LEAST_VECTOR_SHARE * len(code):
                found.add(f"{name_of(kernel)} is scalar with {name}")
            if any(re.match("vp?(gather|scatter)", line) for line in code):
                found.add(f"{name_of(kernel)} gathers or scatters with {name}")
    return found


@pytest.mark.parametrize(
    ("settings", "strategies"),
    [
        ({"strategy": "kirby", "against": ["random", "steady"]}, {"kirby", "random", "steady"}),
        ({"game": "troika", "strategy": "random"}, {"random", "steady", "club_play"}),
    ],
    ids=["treason", "troika"],
)
def test_every_kernel_of_a_run_is_vectorised(settings, strategies):
    kernels = kernels_of(**settings)
    rules = {"deal_cards", "play_card", "score_trick", "score_hand"}
    assert rules | strategies <= set(map(name_of, kernels))
    assert faults(kernels) == set()


def test_the_kernels_of_exchanges_are_vectorised():
    kernels = kernels_of(game="troika", rule={"kitty": True, "pass_cards": 1})
    assert faults(only(kernels, "give", "give_up", "hand_over", "take_kitty"), X86) == set()


@pytest.mark.skipif(not target().has("bmi2"), reason="Numba cannot emit PDEP on this processor")
def test_pdep_does_not_stop_the_rest_of_a_kernel_from_vectorising(monkeypatch):
    pdep = intrinsics._binary(intrinsics._nth_bit)
    monkeypatch.setitem(intrinsics.INTRINSICS, bits.nth_bit, pdep)
    kernels = only(kernels_of(strategy="random"), "random")
    assert any(line.startswith("pdep") for line in machine_code(kernels[0], X86["AVX2"]))
    assert faults(kernels, X86) == set()


def test_the_expert_works_out_its_features_across_lanes():
    """It then scores lane by lane, with vectors within each."""
    kernels = only(kernels_of(strategy="expert"), "observe")
    assert faults(kernels, {"AVX2": X86["AVX2"]}) == set()


def worth(view, card):
    rank = count(card - 1) >> 2
    if card & view.beaters:
        return -20 if (card | view.table) & QUEENS else 20 - rank
    return 30 if card & QUEENS else -rank


@strategy("treason")
def scoring(view):
    return best_card(view, worth)


@strategy("treason")
def calculating(view, margin: int = 2):
    lead = 3 * view.taker_tricks - count(view.hand & QUEENS) + view.trick // 2
    return highest(view.legal) if lead > margin + view.tricks_left % 4 else lowest(view.legal)


def test_a_user_s_strategies_are_vectorised_with_their_checks():
    kernels = kernels_of(strategy=scoring, against=calculating)
    assert faults(only(kernels, "scoring", "calculating")) == set()


@strategy("treason")
def looping(view):
    rest = view.legal
    while rest & view.beaters and count(rest) > 1:
        rest &= rest - 1
    return lowest(rest)


THRESHOLDS = np.arange(256) ** 2 % 17


@strategy("treason")
def looking_up(view):
    return highest(view.legal) if THRESHOLDS[view.legal & 255] > view.trick else lowest(view.legal)


def test_a_loop_and_a_table_are_caught():
    kernels = kernels_of(strategy=looping, against=looking_up)
    scalar = {f"looping is scalar with {name}" for name in PROCESSORS}
    assert faults(only(kernels, "looping")[:1]) == scalar
    assert "looking_up gathers or scatters with AVX-512" in faults(only(kernels, "looking_up")[:1])

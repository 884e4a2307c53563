"""Wraps the LLVM code for one lane in a loop over the block, and vectorises that loop."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import llvmlite.binding as llvm

from simulator.compiler.arguments import Fixed, are_options, is_scratch, leaves
from simulator.compiler.lanes import ALIGNMENT, NUMBER, STRIDE, Lane
from simulator.compiler.target import target

UNUSED_VECTOR_FORM = "unused_vector_form"  # See `intrinsics._nth_bit`.
LANE_OF = "getelementptr inbounds i64, ptr"

# A Numba function writes its result through a pointer, unless it raises. `dereferenceable` lets
# LLVM load a column whichever way a branch goes. The width is forced because LLVM's cost model
# leaves long strategies scalar.
LOOP = """
declare i32 @"{entry}"(ptr, ptr, ptr {types})
declare <64 x i64> @{unused}(<64 x i64>, <64 x i64>)
@llvm.compiler.used = appending global [1 x ptr] [ptr @{unused}], section "llvm.metadata"

define internal i64 @one_lane({lane} %lane {parameters}) #0 {{
  %result = alloca i64
  %exception = alloca ptr
  store i64 -1, ptr %result
  store ptr null, ptr %exception
  call i32 @"{entry}"(ptr %result, ptr %exception, ptr %lane {arguments})
  %flag = load i64, ptr %result
  ret i64 %flag
}}

define i64 @"{name}"(ptr %block, ptr %words) #0 {{
  {scratch_loads}
  %flags = tail call i64 @each_lane(ptr %block, ptr %words {blocks})
  ret i64 %flags
}}

define internal i64 @each_lane({block} %block, ptr %words {blocks}) noinline #0 {{
start:
  {loads}
  br label %loop
loop:
  %index = phi i64 [0, %start], [%next, %loop]
  %so_far = phi i64 [0, %start], [%flags, %loop]
  %lane = getelementptr inbounds i64, ptr %block, i64 %index
  {scratch_lanes}
  %flag = call i64 @one_lane(ptr %lane {parameters})
  %flags = or i64 %so_far, %flag
  %next = add nuw nsw i64 %index, 1
  %done = icmp eq i64 %next, {lanes}
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret i64 %flags
}}

attributes #0 = {{ nounwind "prefer-vector-width"="512" "no-jump-tables"="true" }}
!0 = distinct !{{!0, !1, !2, !3}}
!1 = !{{!"llvm.loop.vectorize.width", i32 {width}}}
!2 = !{{!"llvm.loop.interleave.count", i32 2}}
!3 = !{{!"llvm.loop.unroll.disable"}}
!4 = !{{{bounds}}}
"""

# Each LLVM option has our value and its default. Only an innermost loop is vectorised, so
# loops within a lane must be unrolled away, and its branches are best made selects early.
TUNING = {
    "unroll-threshold-aggressive": (12000, 300),
    "two-entry-phi-node-folding-threshold": (1000, 4),
    "phi-node-folding-threshold": (1000, 2),
}


def vectorise(
    assembly: str,
    entry: str,
    name: str,
    layout: type[Lane],
    arguments: tuple[object, ...],
    lanes: int,
) -> llvm.ModuleRef:
    """Build a module whose one function, `name`, returns the OR of `entry` over the lanes."""
    module = llvm.parse_assembly(assembly)
    kinds = [str(argument.type) for argument in module.get_function(entry).arguments][3:]
    parts: defaultdict[str, str] = defaultdict(str)
    slots = zip(kinds, leaves(arguments), are_options(arguments), strict=True)
    for slot, (kind, argument, is_option) in enumerate(slots):
        find = f"%at{slot} = getelementptr i64, ptr %words, i64 {slot}\n"
        value = int(argument.value) if isinstance(argument, Fixed) else f"%word{slot}"
        parts["types"] += f", {kind}"
        parts["arguments"] += f", {kind} {value}"
        if is_scratch(argument):
            parts["scratch_loads"] += f"{find}%block{slot} = load ptr, ptr %at{slot}\n"
            parts["blocks"] += f", {_block_pointer(argument)} %block{slot}"
            parts["scratch_lanes"] += f"{value} = {LANE_OF} %block{slot}, i64 %index\n"
            parts["parameters"] += f", {_lane_pointer(argument, lanes)} {value}"
        elif not isinstance(argument, Fixed):
            bounds = ", !range !4" if is_option else ""
            parts["loads"] += f"{find}{value} = load {kind}, ptr %at{slot}{bounds}\n"
            parts["parameters"] += f", {kind} {value}"
    parts |= {
        "entry": entry,
        "name": name,
        "unused": UNUSED_VECTOR_FORM,
        "block": _block_pointer(layout),
        "lane": _lane_pointer(layout, lanes),
        "lanes": str(lanes),
        "width": str(target().vector_words),
        "bounds": f"i64 {NUMBER.start}, i64 {NUMBER.stop}",
    }
    loop = llvm.parse_assembly(LOOP.format_map(parts))
    loop.triple, loop.data_layout = module.triple, module.data_layout
    module.link_in(loop)
    for symbol in (*module.functions, *module.global_variables):
        if not (symbol.is_declaration or symbol.name == name or symbol.name.startswith("llvm.")):
            symbol.linkage = "internal"
    module.verify()
    _optimise(module)
    return module


def _block_pointer(layout: type[Lane]) -> str:
    return f"ptr noalias align {ALIGNMENT} dereferenceable({8 * STRIDE * layout.width})"


def _lane_pointer(layout: type[Lane], lanes: int) -> str:
    return f"ptr align 8 dereferenceable({8 * (STRIDE * layout.width - lanes)})"


def is_self_contained(module: llvm.ModuleRef) -> bool:
    """Say whether the module runs without Numba's run-time library."""
    symbols = (*module.functions, *module.global_variables)
    missing = [symbol.name for symbol in symbols if symbol.is_declaration]
    return all(name.startswith(("llvm.", UNUSED_VECTOR_FORM)) or name == "pow" for name in missing)


def _optimise(module: llvm.ModuleRef) -> None:
    options = llvm.create_pipeline_tuning_options(3)
    options.inlining_threshold = 1_000_000
    # First flatten the lane's branches, before the usual passes sink loads into them.
    flatten = llvm.create_new_module_pass_manager()
    flatten.add_always_inliner_pass()
    flatten.add_sroa_pass()
    flatten.add_sccp_pass()
    flatten.add_simplify_cfg_pass()
    with _tuned(), _without_remarks():
        flatten.run(module, llvm.create_pass_builder(target().machine(), options))
        usual = llvm.create_pass_builder(target().machine(), options)
        usual.getModulePassManager().run(module, usual)


@contextmanager
def _tuned() -> Iterator[None]:
    """Set LLVM's options, and then put them back, since other users of Numba share them."""
    for option, (ours, _) in TUNING.items():
        llvm.set_option("", f"-{option}={ours}")
    try:
        yield
    finally:
        for option, (_, usual) in TUNING.items():
            llvm.set_option("", f"-{option}={usual}")


@contextmanager
def _without_remarks() -> Iterator[None]:
    """Silence standard error, where LLVM writes a line for each loop that stays scalar."""
    standard_error = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(standard_error, 2)
        os.close(standard_error)

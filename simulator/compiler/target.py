"""Describes the processor that kernels are compiled for."""

import os
from functools import cache
from typing import NamedTuple

import llvmlite.binding as llvm

# These processors run PDEP in microcode, which is slower than working round it.
SLOW_PDEP = ("bdver4", "znver1", "znver2")


class Target(NamedTuple):
    cpu: str
    features: str

    def has(self, feature: str) -> bool:
        return f"+{feature}" in self.features.split(",")

    @property
    def vector_words(self) -> int:
        return 8 if self.has("avx512f") else 4 if self.has("avx2") else 2

    @property
    def prefers_pdep(self) -> bool:
        """PDEP has no vector form, but beats working round it even eight lanes at a time."""
        return self.has("bmi2") and self.cpu not in SLOW_PDEP

    def machine(self) -> llvm.TargetMachine:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        architecture = llvm.Target.from_triple(llvm.get_process_triple())
        return architecture.create_target_machine(self.cpu, self.features, opt=3, jit=True)


@cache
def target() -> Target:
    """Describe this processor, unless Numba's environment variables name another."""
    return Target(
        os.environ.get("NUMBA_CPU_NAME", llvm.get_host_cpu_name()),
        os.environ.get("NUMBA_CPU_FEATURES", llvm.get_host_cpu_features().flatten()),
    )

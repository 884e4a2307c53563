"""Calls a program's kernels in a loop. It calls them by address, so it is compiled only once."""

import ctypes

from simulator.compiler.lanes import Lane, Words

# Every kernel is `int64 kernel(block, words)`, where the words are its arguments.
Kernel = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)


def call_kernel(kernel: int, first_lane: Lane, words: int) -> int:
    raise NotImplementedError("only compiled code holds a block's address")


def drive(first_lane: Lane, code: Words, length: int, resume: Words, remaining: Words) -> int:
    """Go round the program until nothing remains (0), or until a step needs Python (1).

    `code` holds a kernel's address and its arguments' address for each step.
    """
    while resume[0] or remaining[0]:
        for step in range(resume[0], length):
            kernel = code[2 * step]
            if not kernel or call_kernel(kernel, first_lane, code[2 * step + 1]):
                resume[0] = step + 1
                return 1
        resume[0] = 0
    return 0

"""Turns a plain Python function of one lane into a cached SIMD loop over a block of lanes.

All LLVM and pointer work lives here. Numba is imported only when the cache misses.
"""

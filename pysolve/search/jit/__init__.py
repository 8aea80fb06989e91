"""Kernels: plain Python functions over arrays, which Numba compiles to machine code.

Importing Numba takes longer than most searches. So `building` compiles each kernel once, the code
is kept on disk, and `kernels` runs it from there without Numba.
"""

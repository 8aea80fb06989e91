"""Kernels: plain Python functions over arrays, which Numba compiles to machine code.

Importing Numba takes longer than most searches. So each kernel is compiled once, when the wheel is
built or else on first use, and then runs from disk without Numba:

    kernels     the decorator, and the call
    naming      a name that changes with anything that is compiled in
    store       the files, and which of them can be trusted
    compiler    the process that compiles a missing kernel, by `building`
    linking     which code this processor can run, and how it gets into memory
"""

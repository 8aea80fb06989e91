"""Which code this processor can run, and how that code gets into memory.

A level is a set of instructions that many processors share. Each kernel is compiled for every
level of its architecture, so that a wheel or a cache from one machine is safe and quick on another.
"""

from functools import cache
from typing import Any

import llvmlite.binding as llvm

_AVX2 = "avx avx2 bmi bmi2 cx16 f16c fma lzcnt movbe popcnt sahf sse3 sse4.1 sse4.2 ssse3 xsave"

TRIPLE: str = llvm.get_process_triple()
"""The architecture and the operating system, such as `x86_64-unknown-linux-gnu`."""
LEVELS = {"x86-64": "", "x86-64-v3": _AVX2} if TRIPLE.startswith("x86_64") else {"generic": ""}
"""LLVM's name of each level, with the features that it needs. The first runs everywhere.

The searches wait for memory, so AVX-512 gains them nothing.
"""


@cache
def best_level() -> str:
    features = llvm.get_host_cpu_features()
    return [level for level, needs in LEVELS.items() if all(map(features.get, needs.split()))][-1]


def target_machine(level: str) -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_triple(TRIPLE).create_target_machine(level, opt=3, jit=True)


def link(name: str, code: bytes) -> int:
    """Load an object file, and give the address of its function `name`."""
    engine = _engine()
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return int(engine.get_function_address(name))


@cache
def _engine() -> Any:
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine(best_level()))

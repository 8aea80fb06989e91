"""Compiles a kernel with Numba, into object files that run without Numba."""

from collections.abc import Callable
from itertools import count
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, register_jitable, type_callable

from pysolve.search.jit import language, linking

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
_WORD, _HALF = ir.IntType(64), ir.IntType(32)
_registered: set[Callable[..., Any]] = set()


def build(function: Callable[..., Any], arguments: tuple[Any, ...], name: str) -> dict[str, bytes]:
    """An object file for each processor level.

    It has one function, `name`, which takes the arguments as a list of numbers.
    """
    module = _translate(function, arguments, name)
    return {level: _machine_code(module.clone(), level) for level in linking.LEVELS}


def _machine_code(module: Any, level: str) -> bytes:
    machine, tuning = linking.target_machine(level), llvm.create_pipeline_tuning_options(3)
    tuning.loop_vectorization = True
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _translate(function: Callable[..., Any], arguments: tuple[Any, ...], name: str) -> Any:
    """From Python to a module of LLVM's intermediate code, which suits any level."""
    for each in {function, *language.HELPERS} - _registered:
        register_jitable(forceinline=language.HELPERS.get(each, False), **_OPTIONS)(each)
        _registered.add(each)
    unflatten = _unflattener(_type_of(arguments))

    def returning(numbers: Any) -> Any:
        return function(*unflatten(numbers))

    def silent(numbers: Any) -> Any:
        function(*unflatten(numbers))
        return 0

    entry = silent if function.__annotations__["return"] is None else returning
    compiled = numba.cfunc(types.int64(types.CPointer(types.int64)), **_OPTIONS)(entry)
    module, traps = llvm.parse_assembly(compiled.inspect_llvm()), ir.Module()
    for each in module.functions:
        if each.name == compiled.native_name:
            each.name = name
        elif not each.is_declaration:
            each.linkage = "internal"
        elif each.name.startswith(("numba_", "NRT_", "Py")):
            # Numba calls these only to report an exception, and kernels raise none.
            each.name = f"{name}_{each.name}"
            trap = ir.Function(traps, ir.FunctionType(ir.VoidType(), []), each.name)
            builder = ir.IRBuilder(trap.append_basic_block())
            builder.call(traps.declare_intrinsic("llvm.trap", fnty=trap.function_type), [])
            builder.unreachable()
    for variable in module.global_variables:
        if not variable.is_declaration:
            variable.linkage = "internal"
    traps.triple, traps.data_layout = module.triple, module.data_layout
    module.link_in(llvm.parse_assembly(str(traps)))
    return module


def _type_of(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return types.Array(numba.from_dtype(value.dtype), value.ndim, "C")
    if isinstance(value, tuple):
        return types.BaseTuple.from_types(list(map(_type_of, value)), type(value))
    return types.int64


def _unflattener(arguments: Any) -> Any:
    """The inverse of `kernels._flatten`, in compiled code."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        numbers = (builder.load(builder.gep(values[0], [_WORD(place)])) for place in count())

        def rebuild(kind: Any) -> Any:
            if isinstance(kind, types.BaseTuple):
                return context.make_tuple(builder, kind, [rebuild(part) for part in kind])
            if not isinstance(kind, types.Array):
                return next(numbers)
            array = context.make_array(kind)(context, builder)
            data = builder.inttoptr(next(numbers), array.data.type)
            shape = [next(numbers) for _ in range(kind.ndim)]
            strides = [_WORD(context.get_abi_sizeof(array.data.type.pointee))]
            for length in reversed(shape[1:]):
                strides.insert(0, builder.mul(strides[0], length))
            context.populate_array(
                array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None
            )
            return array._getvalue()

        return rebuild(arguments)

    def unflatten(_: Any, numbers: Any) -> Any:
        return arguments(numbers), emit

    return intrinsic(unflatten)


def _lowest_bit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    bits = context.cast(builder, values[0], signature.args[0], types.int64)
    return builder.cttz(bits, ir.IntType(1)(1))


def _prefetch(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    pointer = ir.IntType(8).as_pointer()
    kind = ir.FunctionType(ir.VoidType(), [pointer, _HALF, _HALF, _HALF])
    fetch = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
    address = builder.bitcast(builder.gep(data, [values[1]]), pointer)
    builder.call(fetch, [address, _HALF(0), _HALF(3), _HALF(1)])
    return context.get_dummy_value()


def _and_rows(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row = ir.VectorType(_WORD, language.ROW_WORDS)
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    rows = builder.bitcast(data, row.as_pointer())
    first, second, target = (
        context.cast(builder, value, kind, types.int64)
        for value, kind in zip(values[1:], signature.args[1:], strict=True)
    )

    def read(wire: Any) -> Any:
        value = builder.load(builder.gep(rows, [builder.lshr(wire, _WORD(1))]), align=8)
        sign = builder.insert_element(
            row(None), builder.neg(builder.and_(wire, _WORD(1))), _WORD(0)
        )
        to_every_word = ir.VectorType(_HALF, language.ROW_WORDS)(None)
        return builder.xor(value, builder.shuffle_vector(sign, sign, to_every_word))

    builder.store(builder.and_(read(first), read(second)), builder.gep(rows, [target]), align=8)
    return context.get_dummy_value()


type_callable(language.lowest_bit)(lambda _: lambda bits: types.int64)
type_callable(language.prefetch)(lambda _: lambda array, index: types.none)
type_callable(language.and_rows)(lambda _: lambda rows, first, second, target: types.none)
lower_builtin(language.lowest_bit, types.Integer)(_lowest_bit)
lower_builtin(language.prefetch, types.Array, types.Integer)(_prefetch)
lower_builtin(language.and_rows, types.Array, *[types.Integer] * 3)(_and_rows)

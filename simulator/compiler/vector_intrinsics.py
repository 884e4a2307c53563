"""Teaches Numba about `vectors`, as LLVM's own vectors, which it fits to any processor."""

import operator
from collections.abc import Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import NativeValue, intrinsic, lower_builtin, models, register_model, unbox

from simulator.compiler import vectors

WIDE = ir.IntType(32)


class VectorType(types.Type):
    def __init__(self, bits: int, length: int) -> None:
        self.bits, self.length = bits, length
        super().__init__(f"Vector({bits}, {length})")


class TableType(types.Type):
    def __init__(self, row: VectorType) -> None:
        self.row = row
        super().__init__(f"Table({row})")


@register_model(VectorType)
class VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, ir.VectorType(ir.IntType(vector.bits), vector.length))


@register_model(TableType)
class TableModel(models.PrimitiveModel):
    def __init__(self, manager: Any, table: TableType) -> None:
        super().__init__(manager, table, manager[table.row].get_value_type().as_pointer())


@unbox(TableType)
def _table_from_python(table: TableType, array: Any, call: Any) -> NativeValue:
    interface = call.pyapi.object_getattr_string(array, "ctypes")
    address = call.pyapi.object_getattr_string(interface, "data")
    pointer = call.pyapi.long_as_voidptr(address)
    call.pyapi.decref(address)
    call.pyapi.decref(interface)
    return NativeValue(call.builder.bitcast(pointer, call.context.get_value_type(table)))


@templates.infer_global(operator.getitem)
class TableRead(templates.AbstractTemplate):
    def generic(self, args: Sequence[Any], _: object) -> Any:
        return args[0].row(args[0], types.int64) if isinstance(args[0], TableType) else None


@templates.infer_global(operator.setitem)
class TableWrite(templates.AbstractTemplate):
    def generic(self, args: Sequence[Any], _: object) -> Any:
        is_table = isinstance(args[0], TableType)
        return types.none(args[0], types.int64, args[0].row) if is_table else None


@templates.infer_global(operator.add)
@templates.infer_global(operator.iadd)
class VectorSum(templates.AbstractTemplate):
    def generic(self, args: Sequence[Any], _: object) -> Any:
        return args[0](args[0], args[0]) if isinstance(args[0], VectorType) else None


@lower_builtin(operator.getitem, TableType, types.int64)
def _read_row(_: Any, builder: ir.IRBuilder, __: Any, args: Any) -> Any:
    return builder.load(builder.gep(args[0], [args[1]], inbounds=True), align=1)


@lower_builtin(operator.setitem, TableType, types.int64, VectorType)
def _write_row(context: Any, builder: ir.IRBuilder, _: Any, args: Any) -> Any:
    builder.store(args[2], builder.gep(args[0], [args[1]], inbounds=True), align=1)
    return context.get_dummy_value()


@lower_builtin(operator.add, VectorType, VectorType)
@lower_builtin(operator.iadd, VectorType, VectorType)
def _add(_: Any, builder: ir.IRBuilder, __: Any, args: Any) -> Any:
    return builder.add(*args)


@intrinsic
def _contrast(context: Any, vector: Any) -> Any:
    def emit(_: Any, builder: ir.IRBuilder, __: Any, args: Any) -> ir.Value:
        zeros, wide = args[0].type(None), ir.VectorType(WIDE, vector.length)
        positive = builder.select(builder.icmp_signed(">", args[0], zeros), args[0], zeros)
        signed = builder.mul(builder.sext(positive, wide), wide([1, -1] * (vector.length // 2)))
        name, kind = f"llvm.vector.reduce.add.v{vector.length}i32", ir.FunctionType(WIDE, [wide])
        total = builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [signed])
        return builder.sext(total, ir.IntType(64))

    return types.int64(vector), emit


@intrinsic
def _where_positive(context: Any, vector: Any, amount: Any) -> Any:
    def emit(_: Any, builder: ir.IRBuilder, __: Any, args: Any) -> ir.Value:
        zeros = ir.VectorType(WIDE, vector.length)(None)
        first = builder.insert_element(zeros, builder.trunc(args[1], WIDE), WIDE(0))
        amounts = builder.shuffle_vector(first, first, zeros)
        return builder.select(builder.icmp_signed(">", args[0], args[0].type(None)), amounts, zeros)

    return VectorType(32, vector.length)(vector, types.int64), emit


VECTOR_INTRINSICS: dict[object, Any] = {
    vectors.contrast: _contrast,
    vectors.where_positive: _where_positive,
}

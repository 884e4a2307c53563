"""Teaches Numba about lanes, and gives it single instructions for the operations in `bits`."""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from simulator.compiler import backend, bits, driver
from simulator.compiler.lanes import STRIDE, Field, Lane, Row, store_fields
from simulator.compiler.target import target

WORD, FLOAT = ir.IntType(64), ir.DoubleType()


class LaneType(types.Type):
    """Compiled code holds a lane as a pointer to its word in the first column."""

    def __init__(self, layout: type[Lane]) -> None:
        self.layout = layout
        super().__init__(f"Lane({layout.__module__}.{layout.__qualname__})")


class RowType(types.Type):
    """Compiled code holds a row as a pointer to the lane's word in the row's first column."""

    def __init__(self, field: Field) -> None:
        self.field = field
        super().__init__(f"Row({field.name}, {field.column}, {field.length}, {field.holds})")


@register_model(LaneType)
@register_model(RowType)
class PointerModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: types.Type) -> None:
        super().__init__(manager, numba_type, WORD.as_pointer())


@templates.infer_getattr
class LaneFields(templates.AttributeTemplate):
    key = LaneType

    def generic_resolve(self, lane: LaneType, name: str) -> types.Type:
        field = lane.layout.fields[name]
        return RowType(field) if isinstance(field, Row) else types.int64


@templates.infer_global(operator.getitem)
class RowRead(templates.AbstractTemplate):
    def generic(self, args: Sequence[types.Type], _: object) -> Any:
        return types.int64(args[0], types.int64) if isinstance(args[0], RowType) else None


@templates.infer_global(operator.setitem)
class RowWrite(templates.AbstractTemplate):
    def generic(self, args: Sequence[types.Type], _: object) -> Any:
        is_row = isinstance(args[0], RowType)
        return types.none(args[0], types.int64, types.int64) if is_row else None


def _column_pointer(builder: ir.IRBuilder, pointer: ir.Value, columns: ir.Value) -> ir.Value:
    return builder.gep(pointer, [builder.mul(columns, WORD(STRIDE))], inbounds=True)


def _with_alias_class(access: ir.Instruction, field: Field) -> ir.Instruction:
    """Give each field an alias class of its own, so that LLVM knows that they never overlap."""
    node = access.module.add_metadata
    kind = node([field.name, node(["lanes"]), WORD(0)])
    access.set_metadata("tbaa", node([kind, kind, WORD(0)]))
    return access


def _load(builder: ir.IRBuilder, place: ir.Value, field: Field) -> ir.Value:
    loaded = _with_alias_class(builder.load(place), field)
    if field.holds:
        ends = [WORD(field.holds.start), WORD(field.holds.stop)]
        loaded.set_metadata("range", builder.module.add_metadata(ends))
    return loaded


def _store(builder: ir.IRBuilder, value: ir.Value, place: ir.Value, field: Field) -> None:
    """Freeze and store a value. Otherwise LLVM may use a masked store, which is slow on AMD."""
    frozen = ir.Instruction(builder.block, WORD, "freeze", [value])
    builder._insert(frozen)
    _with_alias_class(builder.store(frozen, place), field)


@lower_getattr_generic(LaneType)
def _read_field(_: Any, builder: ir.IRBuilder, kind: LaneType, lane: Any, name: str) -> Any:
    field = kind.layout.fields[name]
    place = _column_pointer(builder, lane, WORD(field.column))
    return place if isinstance(field, Row) else _load(builder, place, field)


@lower_setattr_generic(LaneType)
def _write_field(context: Any, builder: ir.IRBuilder, signature: Any, args: Any, name: str) -> None:
    field = signature.args[0].layout.fields[name]
    value = context.cast(builder, args[1], signature.args[1], types.int64)
    _store(builder, value, _column_pointer(builder, args[0], WORD(field.column)), field)


@lower_builtin(operator.getitem, RowType, types.int64)
def _read_row(_: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> Any:
    return _load(builder, _column_pointer(builder, *args), signature.args[0].field)


@lower_builtin(operator.setitem, RowType, types.int64, types.int64)
def _write_row(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> Any:
    row, index, value = args
    with builder.if_then(builder.icmp_unsigned(">=", index, WORD(signature.args[0].field.length))):
        context.call_conv.return_user_exc(builder, IndexError, ("a write past the end of a row",))
    _store(builder, value, _column_pointer(builder, row, index), signature.args[0].field)
    return context.get_dummy_value()


def _unary(emit: Callable[..., ir.Value]) -> Any:
    def typed(context: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: emit(builder, *args)

    return intrinsic(typed)


def _binary(emit: Callable[..., ir.Value]) -> Any:
    def typed(context: Any, first: Any, second: Any) -> Any:
        signature = types.int64(types.int64, types.int64)
        return signature, lambda _, builder, __, args: emit(builder, *args)

    return intrinsic(typed)


def _top_bit(builder: ir.IRBuilder, word: ir.Value) -> ir.Value:
    """Make a float of the word and clear its mantissa: AVX2 cannot count leading zeros."""
    as_float, as_word = FLOAT(2.0**52), WORD(0x433 << 52)
    exact = builder.fsub(builder.bitcast(builder.or_(word, as_word), FLOAT), as_float)
    power = builder.bitcast(builder.and_(builder.bitcast(exact, WORD), WORD(0x7FF << 52)), FLOAT)
    return builder.xor(builder.bitcast(builder.fadd(power, as_float), WORD), as_word)


def _nth_bit(builder: ir.IRBuilder, word: ir.Value, n: ir.Value) -> ir.Value:
    kind = ir.FunctionType(WORD, [WORD, WORD])
    deposit = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.bmi.pdep.64")
    call = builder.call(deposit, [builder.shl(WORD(1), n), word])
    # A loop with a call in it is vectorised only if the call claims a vector form. This one's is
    # too wide ever to be used, so LLVM runs PDEP lane by lane and vectorises all the rest.
    vector_form = f"_ZGV_LLVM_N64vv_{deposit.name}({backend.UNUSED_VECTOR_FORM})"
    set.add(call.attributes, f'"vector-function-abi-variant"="{vector_form}"')
    return call


@intrinsic
def _call_kernel(context: Any, kernel: Any, block: Any, words: Any) -> Any:
    def emit(_: Any, builder: ir.IRBuilder, __: Any, args: Any) -> ir.Value:
        pointer = WORD.as_pointer()
        function = builder.inttoptr(args[0], ir.FunctionType(WORD, [pointer] * 2).as_pointer())
        return builder.call(function, [args[1], builder.inttoptr(args[2], pointer)])

    return types.int64(types.int64, block, types.int64), emit


@intrinsic
def _store_fields(context: Any, row: Any, fields: Any) -> Any:
    def words(builder: ir.IRBuilder, kind: Any, value: ir.Value) -> Iterator[ir.Value]:
        for item, part in zip(kind, cgutils.unpack_tuple(builder, value), strict=True):
            if not isinstance(item, types.BaseTuple):
                yield (
                    builder.zext(part, WORD)
                    if item == types.boolean
                    else builder.bitcast(part, WORD)
                )
            elif not isinstance(item, types.BaseNamedTuple):
                yield from words(builder, item, part)

    def emit(_: Any, builder: ir.IRBuilder, __: Any, args: Any) -> ir.Value:
        for place, word in enumerate(words(builder, fields, args[1])):
            if place >= row.field.length:
                raise IndexError(f"{fields} does not fit in {row.field.name}")
            _store(builder, word, _column_pointer(builder, args[0], WORD(place)), row.field)
        return WORD(0)

    return types.int64(row, fields), emit


@intrinsic
def _is_compiled(context: Any) -> Any:
    return types.boolean(), lambda *_: cgutils.true_bit


INTRINSICS: dict[object, Any] = {
    bits.is_compiled: _is_compiled,
    bits.wrap: _unary(lambda _, word: word),
    bits.shift_right: _binary(ir.IRBuilder.lshr),
    bits.count_bits: _unary(ir.IRBuilder.ctpop),
    bits.top_bit: _unary(_top_bit),
    store_fields: _store_fields,
    driver.call_kernel: _call_kernel,
}
if target().prefers_pdep:
    INTRINSICS[bits.nth_bit] = _binary(_nth_bit)

"""A row of `LANES` floats as one value in Numba, which the processor keeps in vector registers.

Written as a loop over an array, a running sum would go through memory at every step.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

LANES = 32
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))
_LANES = _Lanes()


def _row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    row = context.cast(builder, arguments[1], signature.args[1], types.intp)
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [row])


@intrinsic
def zeros(_: Any) -> Any:
    return _LANES(), lambda *_: ir.Constant(_VECTOR, None)


@intrinsic
def load(_: Any, matrix: Any, row: Any) -> Any:
    """`matrix[row]`, for a contiguous float32 matrix with `LANES` columns."""
    return _LANES(matrix, row), lambda *call: call[1].load(_row(*call), align=4)


@intrinsic
def store(_: Any, matrix: Any, row: Any, value: Any) -> Any:
    """`matrix[row] = value`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _row(context, builder, signature, arguments), align=4)

    return types.void(matrix, row, value), generate


@intrinsic
def add_scaled(_: Any, total: Any, factor: Any, value: Any) -> Any:
    """`total + factor * value`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(ir.Constant(_VECTOR, None), arguments[1], ir.IntType(32)(0))
        everywhere = ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)
        factors = builder.shuffle_vector(first, first, everywhere)
        product = builder.fmul(factors, arguments[2], flags=["contract"])
        return builder.fadd(arguments[0], product, flags=["contract"])

    return _LANES(total, types.float32, value), generate

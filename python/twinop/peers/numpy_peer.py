"""The operators that NumPy has a function for."""

from typing import Any

import numpy as np

from twinop import Skip
from twinop.peers.numpy_differences import DIFFERENCES
from twinop.peers.peer import PLAIN, Adapter, Peer
from twinop.peers.spelling import (
    SHARED_OPTIONS,
    binary,
    cuts,
    plain_adapters,
    reduced_axes,
    slices,
    unary,
    widths,
)

UNARY = """abs neg:negative sign ceil floor round:rint sqrt reciprocal exp log sin cos tan
asin:arcsin acos:arccos atan:arctan sinh cosh tanh asinh:arcsinh acosh:arccosh atanh:arctanh
not:logical_not is_nan:isnan is_inf:isinf copy"""
BINARY = """add sub:subtract mul:multiply min:minimum max:maximum pow:power hypot atan2:arctan2
and:logical_and or:logical_or xor:logical_xor bitwise_and bitwise_or bitwise_xor equal not_equal
greater greater_or_equal:greater_equal less less_or_equal:less_equal mat_mul:matmul div:divide"""
FLOATS = ["f16", "f32"]


def reduction(function: Any, typed: bool = False) -> Adapter:
    """Without `dtype`, NumPy widens narrow integers."""

    def adapter(x: Any, axes: Any, keepdims: int, noop_with_empty_axes: int) -> Any:
        axis = reduced_axes(x.ndim, axes, noop_with_empty_axes)
        more = {"dtype": x.dtype} if typed else {}
        return function(x, axis=axis, keepdims=bool(keepdims), **more)

    return adapter


def pad(x: Any, mode: str, pads: Any, constant_value: float, axes: Any) -> Any:
    if min(pads, default=0) < 0 or not x.ndim:
        raise Skip("adapter: NumPy has no negative pads, and pads no scalar")
    value = {"constant_values": constant_value} if mode == "constant" else {}
    return np.pad(x, widths(x.ndim, pads, axes), mode, **value)  # type: ignore[call-overload]


def gather_elements(x: Any, indices: Any, axis: int) -> Any:
    part = [slice(None if i == axis % x.ndim else n) for i, n in enumerate(indices.shape)]
    return np.take_along_axis(x[tuple(part)], indices, axis)


def split(x: Any, out: Any, axis: int, split: Any, num_outputs: int) -> Any:
    return np.split(x, np.cumsum(cuts(x.shape[axis], out, split, num_outputs))[:-1], axis)


ADAPTERS: dict[str, Adapter] = {
    **plain_adapters(np, UNARY, unary),
    **plain_adapters(np, BINARY, binary),
    "mod": lambda a, b, fmod: np.fmod(a, b) if fmod else np.mod(a, b),
    "bit_shift": lambda a, b, direction: a << b if direction == "left" else a >> b,
    "where": lambda condition, a, b: np.where(condition, a, b),
    "cast": lambda x, out: x.astype(out.dtype),
    "clip": lambda x, min, max: np.clip(x, x.dtype.type(min), x.dtype.type(max)),
    "reduce_sum": reduction(np.sum, typed=True),
    "reduce_prod": reduction(np.prod, typed=True),
    "reduce_mean": reduction(np.mean),
    "reduce_min": reduction(np.min),
    "reduce_max": reduction(np.max),
    "reduce_log_sum_exp": reduction(np.logaddexp.reduce),
    "arg_min": lambda x, axis, keepdims: np.argmin(x, axis, keepdims=bool(keepdims)),
    "arg_max": lambda x, axis, keepdims: np.argmax(x, axis, keepdims=bool(keepdims)),
    "cum_sum": lambda x, axis: np.cumsum(x, axis, x.dtype),
    "transpose": lambda x, perm: np.transpose(x, perm or None),
    "concat": lambda *xs, axis: np.concatenate(xs, axis),
    "split": split,
    "slice": lambda x, **limits: x[(*slices(x.ndim, **limits), ...)],
    "pad": pad,
    "tile": lambda x, repeats: np.tile(x, repeats),
    "expand": lambda x, out: np.broadcast_to(x, out.shape),
    "gather": lambda x, indices, axis: np.take(x, indices, axis),
    "gather_elements": gather_elements,
    "trilu": lambda x, upper, k: np.triu(x, k) if upper else np.tril(x, k),
}


def make(device: str) -> Peer:
    return Peer(
        f"NumPy {np.__version__}",
        ADAPTERS,
        DIFFERENCES,
        refuses=lambda error: isinstance(error, ValueError | OverflowError),
        dtypes=[each for each in PLAIN if each != "bf16"],
        options=SHARED_OPTIONS | {op: {"dtype": FLOATS} for op in ("div", "reduce_mean", "clip")},
    )

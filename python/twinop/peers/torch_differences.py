"""Where PyTorch differs from the reference. docs/peers.md explains each."""

from typing import Any

import numpy as np

from twinop.peers.peer import Difference
from twinop.peers.regions import (
    FLOATS,
    HALVES,
    INTEGERS,
    PAD_VALUE,
    SHARED,
    always,
    any_nan,
    nan,
    output_type,
    outside,
)


def has_ties(call: Any) -> bool:
    line = np.moveaxis(np.sort(call.x, call.axis), call.axis, 0)
    return bool(np.any((line[1:] == line[:-1]) | np.isnan(line[:-1])))


def quotient_overflows(call: Any) -> Any:
    return np.abs(call.a.astype(np.float64) / call.b) > np.finfo(np.float32).max


def zero_remainder(call: Any) -> Any:
    return (np.fmod(call.a, call.b) == 0) & (not call.fmod)


def rounds_twice(call: Any) -> Any:
    return (call.x.astype(np.float32).astype(call.x.dtype) != call.x) & (
        output_type(call) == "bf16"
    )


def limit_outside(call: Any) -> bool:
    return bool(np.any(outside([call.min, call.max], call.job.inputs["x"].dtype)))


def by_zero(call: Any) -> Any:
    return np.broadcast_to(call.b == 0, call.job.outputs["y"].shape)


def is_biased(call: Any) -> bool:
    return bool({"bias", "c"} & call.job.inputs.keys())


DIFFERENCES = [
    *SHARED,
    PAD_VALUE,
    Difference("long pools", "average_pool max_pool", "*", lambda c: max(c.x.shape) >= 2**31),
    Difference("no channels", "conv", "*", lambda c: not c.x.shape[1]),
    Difference("empty blocks", "space_to_depth", "*", lambda c: not c.x.size),
    Difference("long steps", "slice", "*", lambda c: max(c.steps, default=1) > 2**62),
    Difference("hard_swish", "hard_swish", "f32 bf16", lambda c: c.x.astype(np.float32) > 5.6e37),
    Difference("16-bit formulas", "softsign lrn lp_normalization", HALVES, always),
    Difference("bf16 of integers", "cast", INTEGERS, rounds_twice),
    Difference("sign", "sign", FLOATS, nan),
    Difference("threshold", "thresholded_relu", FLOATS, nan),
    Difference("zero remainder", "mod", FLOATS, zero_remainder),
    Difference("clip limits", "clip", INTEGERS, limit_outside),
    Difference("ties", "top_k", "*", has_ties),
    Difference("even lrn", "lrn", "*", lambda c: c.size % 2 == 0),
]

ON_CPU = [
    Difference(
        "crash", "div", "s32 s64", lambda c: np.any((c.a == np.iinfo(c.a.dtype).min) & (c.b == -1))
    ),
    Difference("16-bit steps", "resize", HALVES, lambda c: c.mode == "cubic"),
    Difference("16-bit NaNs", "top_k", HALVES, any_nan),
    Difference("remainder", "mod", FLOATS, quotient_overflows),
    Difference("sinh", "sinh cosh", "f32 bf16", lambda c: np.abs(np.abs(c.x) - 89) < 0.5),
    Difference("erf", "erf", HALVES, lambda c: np.abs(c.x) < 0.5),
    Difference(
        "16-bit steps",
        "rsqrt log_softmax conv_transpose instance_normalization batch_normalization",
        HALVES,
        always,
    ),
]

ON_CUDA = [
    Difference("16-bit sums", "cum_sum", HALVES, always),
    Difference("16-bit statistics", "group_normalization", HALVES, always),
    Difference("no groups", "group_normalization", "*", lambda c: not c.x.shape[1]),
    Difference("by zero", "div mod", INTEGERS, by_zero),
    Difference("late bias", "conv gemm", HALVES, is_biased),
    Difference("split sums", "conv_transpose", HALVES, always),
    Difference("transforms", "conv", "f32", lambda c: c.w.shape[1] >= 32),
]

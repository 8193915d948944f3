"""Where ONNX Runtime differs from the reference. docs/peers.md explains each."""

from typing import Any

import numpy as np

from twinop.peers.peer import Difference
from twinop.peers.regions import (
    FLOATS,
    INTEGERS,
    LEAST_NORMAL,
    SHARED,
    any_nan,
    lines_with_nan,
    nan,
    output_type,
    outside,
    over_lines,
    spatial,
)


def resized_axes(call: Any) -> list[int]:
    return [axis % call.x.ndim for axis in call.axes or range(call.x.ndim)]


def rounds_length_up(call: Any) -> bool:
    pairs = [
        (call.x.shape[axis], s) for axis, s in zip(resized_axes(call), call.scales, strict=False)
    ]
    return any(int(np.float32(n) * np.float32(s)) != int(n * s) for n, s in pairs)


def corners_by_scale(call: Any) -> bool:
    return bool(call.scales) and call.coordinate_transformation_mode == "align_corners"


def crops_in_place(call: Any) -> bool:
    """An axis keeps its length, though it is cropped."""
    y = call.job.outputs["y"].shape
    kept = any(y[axis] == call.x.shape[axis] for axis in resized_axes(call))
    return kept and call.coordinate_transformation_mode == "tf_crop_and_resize"


def weighs_specials(call: Any) -> bool:
    return call.mode != "nearest" and not np.isfinite(call.x).all()


def pads_itself(call: Any) -> bool:
    return str(call.auto_pad).startswith("same")


def dilated_same(call: Any) -> bool:
    return pads_itself(call) and any(spatial(call, "dilations") > 1)


def strides_past_window(call: Any) -> bool:
    window = np.array(call.w.shape[2:] if hasattr(call, "w") else call.kernel_shape)
    reach = (window - 1) * spatial(call, "dilations") + 1
    return pads_itself(call) and any(spatial(call, "strides") > reach)


def mixed_bytes(call: Any) -> bool:
    first, second = list(call.job.inputs.values())[:2]
    return bool(first.dtype != second.dtype)


def overflows(call: Any) -> Any:
    x, op = call.x.astype(np.float64), call.job.op.name
    terms = (
        np.abs(x) if op == "reduce_l1" else x * x if op in ("reduce_l2", "reduce_sum_square") else x
    )
    result = over_lines(call, np.prod if op == "reduce_prod" else np.sum, terms)
    return outside(np.sqrt(result) if op == "reduce_l2" else result, output_type(call)) | (
        abs(result) > 2.0**53
    )


def long_terms(call: Any) -> Any:
    return over_lines(call, np.sum, np.abs(call.x.astype(np.float64))) >= 2.0**53


def resizes_integers(call: Any) -> bool:
    filtered = call.mode != "nearest"
    return bool(filtered or outside(call.extrapolation_value, output_type(call)))


def tiny_share(call: Any) -> Any:
    x = call.x.astype(np.float64)
    e = np.exp(x - x.max(call.axis, keepdims=True, initial=-np.inf))
    return e / e.sum(call.axis, keepdims=True) < 2 * LEAST_NORMAL


def far_from_its_mean(call: Any) -> bool:
    if not call.x.size:
        return False
    groups = call.x.astype(np.float64).reshape(len(call.x), call.num_groups, -1)
    return bool(np.any(np.abs(groups.mean(-1)) > 2 * groups.std(-1)))


def negative_zero(call: Any) -> Any:
    chosen = np.where(call.condition, call.a, call.b)
    return (chosen == 0) & np.signbit(chosen)


def backwards_to_the_limit(call: Any) -> bool:
    return any(
        step < 0 and end == 2**63 - 1 for end, step in zip(call.ends, call.steps, strict=False)
    )


def no_integer_power(call: Any) -> Any:
    power = np.power(call.a.astype(np.float64), call.b)
    return outside(power, output_type(call)) | (np.abs(power) > 2.0**53)


REDUCTIONS = "reduce_sum reduce_prod reduce_l1 reduce_l2 reduce_sum_square"
MOVES = "pad tile trilu depth_to_space space_to_depth resize top_k"

DIFFERENCES = [
    *SHARED,
    Difference("no depth", "mat_mul_integer q_linear_mat_mul", "*", lambda c: not c.a.shape[-1]),
    Difference("mixed bytes", "*_integer q_linear_*", "*", mixed_bytes),
    Difference("mean of squares", "group_normalization", "*", far_from_its_mean),
    Difference("sigmoid", "sigmoid swish", "*", lambda c: c.x * getattr(c, "alpha", 1) < -2),
    Difference("tanh", "tanh", "*", lambda c: np.abs(c.x.astype(np.float32)) < 1e-35),
    Difference("softmax", "softmax", "f32", tiny_share),
    Difference("dilated same", "average_pool max_pool", "*", dilated_same),
    Difference("negative padding", "average_pool max_pool", "*", strides_past_window),
    Difference("short transpose", "conv_transpose", "*", strides_past_window),
    Difference("kept length", "resize", "*", crops_in_place),
    Difference("resized length", "resize", "*", rounds_length_up),
    Difference("corners", "resize", "*", corners_by_scale),
    Difference("zero weight", "resize", FLOATS, weighs_specials),
    Difference("backward slice", "slice", "*", backwards_to_the_limit),
    Difference("empty mean", "reduce_mean", FLOATS, lambda c: not c.x.size),
    Difference("lost NaN", "arg_* reduce_m[ia][nx] reduce_log_sum_exp", FLOATS, lines_with_nan),
    Difference("lost NaN", "max_pool", FLOATS, any_nan),
    Difference("sign", "sign", "f16", nan),
    Difference("quantized NaN", "quantize", "*", nan),
    Difference("quantized NaN", "dynamic_quantize_linear", "*", any_nan),
    Difference("saturating sums", REDUCTIONS, INTEGERS, overflows),
    Difference("integer powers", "pow", INTEGERS, no_integer_power),
    Difference("negative zero", "where", FLOATS, negative_zero),
    Difference("f16 moves", MOVES, "f16", any_nan),
    Difference("f16 moves", "where", "f16", lambda c: np.isnan(np.where(c.condition, c.a, c.b))),
    Difference("doubles", "reduce_sum reduce_mean", "s64", long_terms),
    Difference("doubles", "pow", "*", lambda c: np.abs(c.b.astype(np.float64)) >= 2.0**53),
    Difference("signed antialias", "resize", "s8", lambda c: c.antialias and c.mode != "nearest"),
    Difference("resized integers", "resize", INTEGERS, resizes_integers),
]

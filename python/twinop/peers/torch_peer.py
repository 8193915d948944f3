"""The operators that PyTorch has a function for."""

import warnings
from typing import Any

import torch
import torch.nn.functional as F

from twinop import Skip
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
from twinop.peers.torch_differences import DIFFERENCES, ON_CPU, ON_CUDA

UNARY = """abs neg sign ceil floor round sqrt rsqrt reciprocal exp log sin cos tan asin acos atan
sinh cosh tanh asinh acosh atanh erf sigmoid relu not:logical_not is_nan:isnan is_inf:isinf
copy:clone"""
BINARY = """add sub mul min:minimum max:maximum pow hypot atan2 and:logical_and or:logical_or
xor:logical_xor bitwise_and bitwise_or bitwise_xor equal:eq not_equal greater less
greater_or_equal:ge less_or_equal:le mat_mul:matmul"""
PAD_MODES = {"constant": "constant", "reflect": "reflect", "edge": "replicate", "wrap": "circular"}


def need(condition: object, what: str) -> None:
    if not condition:
        raise Skip(f"adapter: PyTorch has no {what}")


def reduction(function: Any, typed: bool = False, **more: Any) -> Adapter:
    """Without `dtype`, PyTorch widens narrow integers."""

    def adapter(x: Any, axes: Any, keepdims: int) -> Any:
        dtype = {"dtype": x.dtype} if typed else {}
        return function(
            x, dim=reduced_axes(x.ndim, axes, 0), keepdim=bool(keepdims), **dtype, **more
        )

    return adapter


def product(x: Any, axes: Any, keepdims: int) -> Any:
    reduced = reduced_axes(x.ndim, axes, 0)
    need(len(reduced) == 1, "product over several axes")
    return torch.prod(x, reduced[0], bool(keepdims), dtype=x.dtype)


def clip(x: Any, min: float, max: float) -> Any:
    whole = not x.is_floating_point()
    limits = [int(each) if whole and abs(each) != torch.inf else each for each in (min, max)]
    need(not whole or torch.inf not in map(abs, limits), "infinite integers")
    return torch.clamp(x, *limits)


def pad(x: Any, mode: str, pads: Any, constant_value: float, axes: Any) -> Any:
    pairs = widths(x.ndim, pads, axes)
    if mode == "constant":
        return F.pad(x, [n for pair in pairs[::-1] for n in pair], value=constant_value)
    need(min(pads, default=0) >= 0, "cropping before it pads")
    while len(pairs) > 1 and pairs[0] == (0, 0):
        pairs.pop(0)
    need(1 <= len(pairs) <= 3 and x.numel(), "such padding of that many axes")
    batch, image = x.shape[: -len(pairs)], x.shape[-len(pairs) :]
    y = F.pad(x.reshape(1, -1, *image), [n for pair in pairs[::-1] for n in pair], PAD_MODES[mode])
    return y.reshape(*batch, *y.shape[2:])


def gemm(a: Any, b: Any, c: Any = None, *, alpha: float, beta: float, **trans: int) -> Any:
    a, b = a.T if trans["trans_a"] else a, b.T if trans["trans_b"] else b
    c, beta = (a.new_zeros(()), 0) if c is None else (c, beta)
    return torch.addmm(c, a, b, alpha=alpha, beta=beta)


def window(x: Any, strides: Any, pads: Any, dilations: Any) -> dict[str, Any]:
    rank = x.ndim - 2
    need(pads[:rank] == pads[rank:], "uneven padding")
    ones = (1,) * rank
    return {"stride": strides or ones, "padding": pads[:rank] or 0, "dilation": dilations or ones}


def conv(
    x: Any,
    w: Any,
    bias: Any = None,
    *,
    group: int,
    strides: Any,
    pads: Any,
    dilations: Any,
    kernel_shape: Any,
) -> Any:
    function = getattr(F, f"conv{x.ndim - 2}d")
    return function(x, w, bias, groups=group, **window(x, strides, pads, dilations))


def conv_transpose(
    x: Any,
    w: Any,
    bias: Any = None,
    *,
    group: int,
    strides: Any,
    pads: Any,
    dilations: Any,
    kernel_shape: Any,
    output_padding: Any,
) -> Any:
    function, more = getattr(F, f"conv_transpose{x.ndim - 2}d"), window(x, strides, pads, dilations)
    return function(x, w, bias, groups=group, output_padding=output_padding or 0, **more)


def max_pool(
    x: Any, kernel_shape: Any, strides: Any, pads: Any, dilations: Any, ceil_mode: int
) -> Any:
    function = getattr(F, f"max_pool{x.ndim - 2}d")
    return function(
        x, kernel_shape, ceil_mode=bool(ceil_mode), **window(x, strides, pads, dilations)
    )


def average_pool(
    x: Any, kernel_shape: Any, strides: Any, pads: Any, ceil_mode: int, count_include_pad: int
) -> Any:
    function, more = getattr(F, f"avg_pool{x.ndim - 2}d"), window(x, strides, pads, ())
    flags = bool(ceil_mode), bool(count_include_pad)
    return function(x, kernel_shape, more["stride"], more["padding"], *flags)


def global_pool(kind: str) -> Adapter:
    def adapter(x: Any) -> Any:
        need(3 <= x.ndim <= 5, "pooling of that many axes")
        return getattr(F, f"adaptive_{kind}_pool{x.ndim - 2}d")(x, 1)

    return adapter


def resize(
    x: Any,
    out: Any,
    mode: str,
    scales: Any,
    sizes: Any,
    axes: Any,
    coordinate_transformation_mode: str,
    nearest_mode: str,
) -> Any:
    """By sizes, which say exactly how the two grids lie."""
    rule = coordinate_transformation_mode
    need(sizes and 3 <= x.ndim <= 5 and x.shape[:2] == out.shape[:2], "such a resize")
    if mode == "nearest":
        names = {
            ("asymmetric", "floor"): "nearest",
            ("half_pixel", "round_prefer_ceil"): "nearest-exact",
        }
        need((rule, nearest_mode) in names, "such coordinates")
        return F.interpolate(x, out.shape[2:], mode=names[rule, nearest_mode])
    need(rule in ("half_pixel", "align_corners") and x.is_floating_point(), "such coordinates")
    name = ("", "bi", "tri")[x.ndim - 3] + mode
    return F.interpolate(x, out.shape[2:], mode=name, align_corners=rule == "align_corners")


def layer_norm(x: Any, scale: Any, bias: Any = None, *, axis: int, epsilon: float) -> Any:
    return F.layer_norm(x, x.shape[axis:], scale, bias, epsilon)


def batch_norm(
    x: Any,
    scale: Any,
    bias: Any,
    input_mean: Any,
    input_var: Any,
    epsilon: float,
    training_mode: int,
) -> Any:
    statistics = (None, None) if training_mode else (input_mean, input_var)
    return F.batch_norm(x, *statistics, scale, bias, bool(training_mode), eps=epsilon)


def wrapped(indices: Any, length: int) -> Any:
    return torch.where(indices < 0, indices + length, indices).long()


def gather(x: Any, indices: Any, axis: int) -> Any:
    axis %= x.ndim
    taken = torch.index_select(x, axis, wrapped(indices, x.shape[axis]).reshape(-1))
    return taken.reshape((*x.shape[:axis], *indices.shape, *x.shape[axis + 1 :]))


def shuffle(function: Any) -> Adapter:
    def adapter(x: Any, blocksize: int, mode: str) -> Any:
        need(mode == "crd", "mode=dcr")
        return function(x, blocksize)

    return adapter


def adapters() -> dict[str, Adapter]:
    return {
        **plain_adapters(torch, UNARY, unary),
        **plain_adapters(torch, BINARY, binary),
        "div": lambda a, b: torch.div(
            a, b, rounding_mode=None if a.is_floating_point() else "trunc"
        ),
        "mod": lambda a, b, fmod: torch.fmod(a, b) if fmod else torch.remainder(a, b),
        "bit_shift": lambda a, b, direction: a << b if direction == "left" else a >> b,
        "where": lambda condition, a, b: torch.where(condition, a, b),
        "cast": lambda x, out: x.to(out.dtype),
        "clip": clip,
        "leaky_relu": lambda x, alpha: F.leaky_relu(x, alpha),
        "elu": lambda x, alpha: F.elu(x, alpha),
        "celu": lambda x, alpha: F.celu(x, alpha),
        "selu": unary(F.selu),
        "hard_swish": unary(F.hardswish),
        "softplus": unary(F.softplus),
        "softsign": unary(F.softsign),
        "swish": unary(F.silu),
        "mish": unary(F.mish),
        "gelu": lambda x, approximate: F.gelu(x, approximate=approximate),
        "thresholded_relu": lambda x, alpha: F.threshold(x, alpha, 0),
        "transpose": lambda x, perm: x.permute(perm or [*range(x.ndim)][::-1]).contiguous(),
        "concat": lambda *xs, axis: torch.cat(xs, axis),
        "split": lambda x, out, axis, split, num_outputs: x.split(
            cuts(x.shape[axis], out, split, num_outputs), axis
        ),
        "slice": lambda x, **limits: x[tuple(slices(x.ndim, **limits))].contiguous(),
        "pad": pad,
        "tile": lambda x, repeats: x.tile(repeats),
        "expand": lambda x, out: x.expand(out.shape).contiguous(),
        "gather": gather,
        "gather_elements": lambda x, indices, axis: x.gather(axis, wrapped(indices, x.shape[axis])),
        "depth_to_space": shuffle(F.pixel_shuffle),
        "space_to_depth": shuffle(F.pixel_unshuffle),
        "trilu": lambda x, upper, k: x.triu(k) if upper else x.tril(k),
        "reduce_sum": reduction(torch.sum, typed=True),
        "reduce_mean": reduction(torch.mean),
        "reduce_min": reduction(torch.amin),
        "reduce_max": reduction(torch.amax),
        "reduce_prod": product,
        "reduce_l1": reduction(torch.linalg.vector_norm, ord=1),
        "reduce_l2": reduction(torch.linalg.vector_norm, ord=2),
        "reduce_log_sum_exp": reduction(torch.logsumexp),
        "arg_min": lambda x, axis, keepdims: x.argmin(axis, bool(keepdims)),
        "arg_max": lambda x, axis, keepdims: x.argmax(axis, bool(keepdims)),
        "cum_sum": lambda x, axis: x.cumsum(axis, dtype=x.dtype),
        "top_k": lambda x, k, axis, largest: x.topk(k, axis, bool(largest)),
        "softmax": lambda x, axis: x.softmax(axis),
        "log_softmax": lambda x, axis: x.log_softmax(axis),
        "mean_stddev_norm": lambda x, epsilon: F.layer_norm(x, x.shape[-1:], eps=epsilon),
        "layer_normalization": layer_norm,
        "rms_normalization": lambda x, scale, axis, epsilon: F.rms_norm(
            x, x.shape[axis:], scale, epsilon
        ),
        "batch_normalization": batch_norm,
        "instance_normalization": lambda x, scale, bias, epsilon: F.instance_norm(
            x, weight=scale, bias=bias, eps=epsilon
        ),
        "group_normalization": lambda x, scale, bias, epsilon, num_groups: F.group_norm(
            x, num_groups, scale, bias, epsilon
        ),
        "lp_normalization": lambda x, axis, p: F.normalize(x, p, axis),
        "lrn": lambda x, size, alpha, beta, bias: F.local_response_norm(x, size, alpha, beta, bias),
        "max_pool": max_pool,
        "average_pool": average_pool,
        "global_max_pool": global_pool("max"),
        "global_average_pool": global_pool("avg"),
        "resize": resize,
        "gemm": gemm,
        "conv": conv,
        "conv_transpose": conv_transpose,
    }


def refuses(error: Exception) -> bool:
    broken = any(word in str(error) for word in ("CUDA error", "INTERNAL ASSERT", "_STATUS_"))
    return isinstance(error, RuntimeError | ValueError | IndexError) and not broken


def make(device: str) -> Peer:
    # By default cuDNN cuts f32 to TF32, and cuBLAS may add partial sums in 16 bits.
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cuda.matmul.allow_tf32 = False
    torch.backends.cuda.matmul.allow_fp16_reduced_precision_reduction = False
    torch.backends.cuda.matmul.allow_bf16_reduced_precision_reduction = False
    warnings.filterwarnings("ignore", category=UserWarning)

    def is_sound() -> bool:
        try:
            return bool(torch.ones(1, device=device).item())
        except RuntimeError:
            return False

    version = f"PyTorch {torch.__version__} on {device}"
    return Peer(
        version,
        adapters(),
        DIFFERENCES + (ON_CPU if device == "cpu" else ON_CUDA),
        refuses,
        PLAIN,
        f"torch:{device}",
        SHARED_OPTIONS,
        is_sound,
    )

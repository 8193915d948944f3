"""Each operator as a PyTorch user would write it. Its products are cuBLAS's and cuDNN's."""

from collections.abc import Callable
from functools import cache
from typing import Any

import torch
import torch.nn.functional as F
from case import PADDING, Case
from timing import GPU_EVICTED, Job, Rounds, Work, host_rounds

DTYPES = {
    "f32": torch.float32,
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "s16": torch.int16,
    "qs8": torch.int8,
    "bool": torch.bool,
}
Function = Callable[..., Any]
# A function, and the shapes of its arguments.
Call = tuple[Function, dict[str, list[int]]]

torch.backends.cuda.matmul.allow_tf32 = False
torch.backends.cudnn.allow_tf32 = False
torch.backends.cudnn.benchmark = True


def magnitude_phase(gx: Any, gy: Any) -> tuple[Any, Any]:
    x, y = gx.float(), gy.float()
    turns = (torch.atan2(y, x) * (128 / torch.pi)).round().int() & 255
    return torch.hypot(x, y).round().clamp(max=32767).short(), turns.byte()


def plain_call(case: Case) -> Call | None:
    """Of the operators whose case line has the shape of every input."""
    axis, axes, perm = case.integer("axis"), case.integers("axes"), case.integers("perm", 1, 0)
    window, strides = case.integers("kernel_shape"), case.integers("strides", 1, 1)
    pads = case.integers("pads", 0, 0, 0, 0)
    sides = [pad for i in range(len(pads) // 2) for pad in pads[i :: len(pads) // 2][::-1]][::-1]
    target, scale = DTYPES.get(case.text("y.dtype")), float(case.text("y.scale", "1"))
    scales = case.reals("scales")[2:] if case.op == "resize" else []
    functions: dict[str, tuple[str, Function]] = {
        "add": ("a b", torch.add),
        "mul": ("a b", torch.mul),
        "greater": ("a b", torch.gt),
        "where": ("condition a b", torch.where),
        "gelu": ("x", F.gelu),
        "swish": ("x", F.silu),
        "relu": ("x", F.relu),
        "cast": ("x", lambda x: x.to(target)),
        "quantize": ("x", lambda x: (x / scale).round().clamp(-128, 127).to(target)),
        "transpose": ("x", lambda x: x.permute(perm).contiguous()),
        "gather": ("x indices", lambda x, indices: torch.index_select(x, axis, indices)),
        "concat": ("x0 x1", lambda x0, x1: torch.cat((x0, x1), axis)),
        "pad": ("x", lambda x: F.pad(x, sides)),
        "reduce_sum": ("x", lambda x: x.sum(axes, keepdim=True)),
        "reduce_mean": ("x", lambda x: x.mean(axes, keepdim=True)),
        "arg_max": ("x", lambda x: x.argmax(axis, keepdim=True)),
        "cum_sum": ("x", lambda x: x.cumsum(axis)),
        "softmax": ("x", lambda x: x.softmax(-1)),
        "log_softmax": ("x", lambda x: x.log_softmax(-1)),
        "max_pool": ("x", lambda x: F.max_pool2d(x, window, strides, pads[:2])),
        "average_pool": ("x", lambda x: F.avg_pool2d(x, window, strides)),
        "global_average_pool": ("x", lambda x: F.adaptive_avg_pool2d(x, 1)),
        "resize": ("x", lambda x: F.interpolate(x, scale_factor=scales, mode="bilinear")),
        "mat_mul": ("a b", torch.matmul),
        "gemm": ("a b", F.linear),
        "mat_mul_integer": ("a b", torch._int_mm),
        "conv": ("x w", lambda x, w: F.conv2d(x, w, None, strides, pads[:2])),
        "magnitude_phase": ("gx gy", magnitude_phase),
    }
    step = float(case.text("x.scale", "1"))
    functions["dequantize"] = ("x", lambda x: x * step)
    if case.op not in functions:
        return None
    names, function = functions[case.op]
    return function, {name: case.shape(name) for name in names.split()}


def normalization_call(case: Case) -> Call:
    x, groups = case.shape("x"), case.integer("num_groups", 1)
    row, channels = x[-1:], x[1:2]
    calls: dict[str, Call] = {
        "layer_normalization": (
            lambda x, scale, bias: F.layer_norm(x, row, scale, bias),
            {"x": x, "scale": row, "bias": row},
        ),
        "rms_normalization": (
            lambda x, scale: F.rms_norm(x, row, scale, 1e-5),
            {"x": x, "scale": row},
        ),
        "group_normalization": (
            lambda x, scale, bias: F.group_norm(x, groups, scale, bias),
            {"x": x, "scale": channels, "bias": channels},
        ),
        "batch_normalization": (
            lambda x, scale, bias, mean, var: F.batch_norm(x, mean, var, scale, bias),
            {"x": x} | dict.fromkeys(["scale", "bias", "input_mean", "input_var"], channels),
        ),
    }
    return calls[case.op]


class Torch:
    def __init__(self, device: str, compiled: bool) -> None:
        self.device, self.compiled = device, compiled
        self.name = "torch.compile" if compiled else "PyTorch"
        where = torch.cuda.get_device_name() if device == "cuda" else "the host"
        self.version = f"{torch.__version__} on {where}"

    def tensor(self, case: Case, name: str, shape: list[int]) -> Any:
        dtype = torch.bool if name == "condition" else DTYPES[case.dtype]
        layout = case.of(name, "layout")
        stored = [*shape[:-1], shape[-1] + PADDING] if layout == "padded" else shape
        if name == "indices":
            return torch.randint(case.shape("x")[0], shape, device=self.device)
        values = torch.rand(stored, device=self.device)
        if dtype == torch.bool:
            values = values > 0.5
        elif name != "input_var":
            values = (values * 2 - 1) * (1 if dtype.is_floating_point else 127)
        values = values.to(dtype)
        if layout == "channels_last":
            return values.contiguous(memory_format=torch.channels_last)
        return values[..., : shape[-1]] if layout == "padded" else values

    def job(self, case: Case) -> Job | None:
        call = normalization_call(case) if case.op.endswith("_normalization") else plain_call(case)
        if not call:
            return None
        function, shapes = call
        inputs = {name: self.tensor(case, name, shape) for name, shape in shapes.items()}
        if self.compiled:
            torch.compiler.reset()
            function = torch.compile(function, dynamic=False, fullgraph=True)
        elif case.op == "quantize":
            scale = float(case.text("y.scale", "1"))
            return Job(
                inputs, lambda: torch.quantize_per_tensor(inputs["x"], scale, 0, torch.qint8)
            )
        return Job(inputs, lambda: function(*inputs.values()))

    def rounds(self, work: Work, moved: float) -> Rounds:
        return cuda_rounds(work, moved) if self.device == "cuda" else host_rounds(work, moved)

    def array(self, tensor: Any) -> Any:
        """bf16 comes as its bits, as `twinop eval` has it."""
        tensor = (tensor.int_repr() if tensor.is_quantized else tensor).cpu()
        return (tensor.view(torch.uint16) if tensor.dtype == torch.bfloat16 else tensor).numpy()


@cache
def cuda_evicted() -> Any:
    return torch.ones(GPU_EVICTED // 4, device="cuda")


def cuda_rounds(work: Work, moved: float) -> Rounds:
    def rounds(count: int) -> list[float]:
        events = [[torch.cuda.Event(enable_timing=True) for _ in "ab"] for _ in range(count)]
        # The GPU waits while Python fills its queue, so that no time of Python's counts.
        torch.cuda._sleep(400_000 * count)
        if moved >= GPU_EVICTED:
            work()
        for start, end in events:
            if moved < GPU_EVICTED:
                cuda_evicted().sum()
            start.record()
            work()
            end.record()
        torch.cuda.synchronize()
        return [start.elapsed_time(end) * 1e-3 for start, end in events]

    return rounds

"""Where NumPy differs from the reference. docs/peers.md explains each."""

from typing import Any

import numpy as np

from twinop.peers.peer import Difference
from twinop.peers.regions import FLOATS, PAD_VALUE, SHARED, always, over_lines


def starts_before(call: Any) -> bool:
    axes = call.axes or range(len(call.starts))
    ranges = zip(axes, call.starts, call.steps, strict=False)
    return any(step < 0 and start < -call.x.shape[axis] for axis, start, step in ranges)


def far_from_zero(call: Any) -> Any:
    return np.abs(over_lines(call, np.max, call.x)) > 64 if call.x.size else False


def across_memory(call: Any) -> bool:
    """Only a sum along the innermost axis alone stays in f32."""
    return not (call.x.flags.c_contiguous and call.axes in ((-1,), (call.x.ndim - 1,)))


DIFFERENCES = [
    *SHARED,
    PAD_VALUE,
    Difference("backward slice", "slice", "*", starts_before),
    Difference("f16 sums", "cum_sum", "f16", always),
    Difference("f16 sums", "reduce_sum", "f16", across_memory),
    Difference("logaddexp", "reduce_log_sum_exp", FLOATS, far_from_zero),
]

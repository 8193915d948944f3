"""Where libraries differ from the reference: the parts that their lists share. Each function takes
the call that `Difference.where` gets."""

from typing import Any

import numpy as np

from twinop.dataset import Array
from twinop.dtypes import by_name
from twinop.peers.peer import Difference
from twinop.peers.spelling import reduced_axes

INTEGERS, HALVES, FLOATS = "u* s*", "f16 bf16", "f* bf16"
LEAST_NORMAL = np.finfo(np.float32).tiny


def always(call: Any) -> bool:
    return True


def nan(call: Any) -> Any:
    return np.isnan(call.x)


def any_nan(call: Any) -> Any:
    return np.isnan(call.x).any()


def over_lines(call: Any, function: Any, values: Array) -> Any:
    """A reduction like the call's own."""
    if hasattr(call, "axis"):
        axes: tuple[int, ...] = (call.axis,)
    else:
        axes = reduced_axes(values.ndim, call.axes, call.noop_with_empty_axes)
    return function(values, axis=axes, keepdims=bool(call.keepdims))


def lines_with_nan(call: Any) -> Any:
    return over_lines(call, np.any, np.isnan(call.x))


def outside(values: Any, dtype: str) -> Any:
    """Whether an integer type lacks them, once they are truncated."""
    if dtype == "bool" or by_name()[dtype].is_float:
        return False
    limits = np.iinfo(by_name()[dtype].storage)
    whole = np.trunc(np.asarray(values, np.float64))
    return ~((whole >= float(limits.min)) & (whole < float(limits.max + 1)))


def output_type(call: Any) -> str:
    return str(call.job.outputs["y"].dtype)


def spatial(call: Any, name: str) -> Any:
    """Strides or dilations, which are 1 unless given."""
    return np.array(getattr(call, name) or [1] * (call.x.ndim - 2))


SHARED = [Difference("cast", "cast", FLOATS, lambda c: outside(c.x, output_type(c)))]

PAD_VALUE = Difference(
    "pad value",
    "pad",
    INTEGERS,
    lambda c: c.mode == "constant" and outside(c.constant_value, output_type(c)),
)

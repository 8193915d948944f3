"""What the adapters of array libraries share: ONNX's attributes, as those libraries spell them."""

from collections.abc import Callable
from typing import Any

from twinop.peers.peer import Adapter

Numbers = tuple[int, ...]

SHARED_OPTIONS: dict[str, dict[str, Any]] = {
    **{op: {"dtype": "bool"} for op in ("not", "and", "or", "xor")},
    **{op: {"dtype": {"x": "all", "indices": "all"}} for op in ("gather", "gather_elements")},
    "cast": {"dtype": {"x": "all", "y": "all"}},
    "split": {"outputs": ["y0", "y1", "y2", "y3"]},
}


def unary(function: Any) -> Adapter:
    return lambda x: function(x)


def binary(function: Any) -> Adapter:
    return lambda a, b: function(a, b)


def plain_adapters(module: Any, names: str, form: Callable[[Any], Adapter]) -> dict[str, Adapter]:
    """Each name is an operator's, and after a colon the module's, if that is another."""
    pairs = (word.split(":") for word in names.split())
    return {pair[0]: form(getattr(module, pair[-1])) for pair in pairs}


def reduced_axes(rank: int, axes: Numbers, noop_with_empty_axes: int) -> Numbers:
    return axes if axes or noop_with_empty_axes else tuple(range(rank))


def widths(rank: int, pads: Numbers, axes: Numbers = ()) -> list[tuple[int, int]]:
    """Before and after each axis."""
    pairs = [(0, 0)] * rank
    for i, axis in enumerate((axes or range(rank)) if pads else ()):
        pairs[axis] = pads[i], pads[i + len(pads) // 2]
    return pairs


def slices(rank: int, starts: Numbers, ends: Numbers, axes: Numbers, steps: Numbers) -> list[slice]:
    parts = [slice(None)] * rank
    for i, axis in enumerate(axes or range(len(starts))):
        parts[axis] = slice(starts[i], ends[i], steps[i] if steps else 1)
    return parts


def cuts(length: int, out: tuple[Any, ...], split: Numbers, num_outputs: int) -> list[int]:
    """The lengths of the parts of a `split`."""
    count = num_outputs or 1 + max(i for i, each in enumerate(out) if each is not None)
    part = -(-length // count)
    return list(split) or [max(0, min(part, length - i * part)) for i in range(count)]

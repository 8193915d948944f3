"""The operators that models work out shapes with, on values that are known before a run."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from twinop.dataset import Array
from twinop.from_onnx.node import Node
from twinop.from_onnx.tensors import Tensor, read_initializer

# Their output is their first input in another shape.
VIEWS = {"Dropout", "Flatten", "Identity", "Reshape", "Squeeze", "Unsqueeze"}

# These need only the shape of their input.
MEASURES = {"Shape", "Size"}

# NumPy's name for each of the others is ONNX's, in lower case.
NUMPY_TYPES = {"FLOAT": "float32", "BFLOAT16": "float32"}


def inputs_of(node: Node) -> list[Array]:
    return [tensor.needed_as(name) for name, tensor in node.inputs if tensor]


def parameter(node: Node, name: str, default: Any = None) -> Any:
    """An attribute in older opsets, and an input in newer ones."""
    given = dict(node.inputs).get(name)
    return given.needed_as(name).tolist() if given else node.attributes.get(name, default)


def measure(node: Node, _: Tensor) -> Any:
    x = node.inputs[0][1]
    assert x
    lengths = x.shape[node.attributes.get("start") : node.attributes.get("end")]
    return np.prod(lengths) if node.op_type == "Size" else lengths


def divide(a: Array, b: Array) -> Any:
    """Integers truncate."""
    return a / b if a.dtype.kind == "f" else (a - np.fmod(a, b)) // b


def take_slice(node: Node, _: Tensor) -> Any:
    x, starts = inputs_of(node)[0], parameter(node, "starts")
    axes = parameter(node, "axes", range(len(starts)))
    steps = parameter(node, "steps", [1] * len(starts))
    ranges = [slice(None)] * x.ndim
    for axis, start, end, step in zip(axes, starts, parameter(node, "ends"), steps, strict=True):
        ranges[axis] = slice(max(start, -x.shape[axis]), end, step)
    return x[tuple(ranges)]


def count_up(node: Node, y: Tensor) -> Any:
    start, _, step = inputs_of(node)
    return start + step * np.arange(y.shape[0])


def fill(node: Node, y: Tensor) -> Any:
    value = node.attributes.get("value")
    return np.full(y.shape, read_initializer(value).needed_as("value").item() if value else 0)


Fold = Callable[[Node, Tensor], Any]


def elementwise(function: Callable[..., Any]) -> Fold:
    return lambda node, _: function(*inputs_of(node))


def reduction(function: Callable[..., Any]) -> Fold:
    def fold(node: Node, _: Tensor) -> Any:
        everything = () if node.attributes.get("noop_with_empty_axes") else None
        return function(inputs_of(node)[0], tuple(parameter(node, "axes", ())) or everything)

    return fold


# Each is given the node and its output, whose type and shape its result then takes.
FOLDS: dict[str, Fold] = {
    **dict.fromkeys(VIEWS | {"Cast", "CastLike"}, lambda node, _: inputs_of(node)[0]),
    **dict.fromkeys(MEASURES, measure),
    "Abs": elementwise(np.abs),
    "Add": elementwise(np.add),
    "And": elementwise(np.logical_and),
    "Ceil": elementwise(np.ceil),
    "Concat": lambda node, _: np.concatenate(inputs_of(node), node.attributes["axis"]),
    "ConstantOfShape": fill,
    "Div": elementwise(divide),
    "Equal": elementwise(np.equal),
    "Expand": lambda node, y: np.broadcast_to(inputs_of(node)[0], y.shape),
    "Floor": elementwise(np.floor),
    "Gather": lambda node, _: inputs_of(node)[0].take(
        inputs_of(node)[1], node.attributes.get("axis", 0)
    ),
    "Greater": elementwise(np.greater),
    "Less": elementwise(np.less),
    "Max": lambda node, _: reduce(np.maximum, inputs_of(node)),
    "Min": lambda node, _: reduce(np.minimum, inputs_of(node)),
    "Mod": lambda node, _: (np.fmod if node.attributes.get("fmod") else np.mod)(*inputs_of(node)),
    "Mul": elementwise(np.multiply),
    "Neg": elementwise(np.negative),
    "Not": elementwise(np.logical_not),
    "Or": elementwise(np.logical_or),
    "Pow": elementwise(np.float_power),
    "Range": count_up,
    "Reciprocal": elementwise(np.reciprocal),
    "ReduceMax": reduction(np.max),
    "ReduceMin": reduction(np.min),
    "ReduceProd": reduction(np.prod),
    "ReduceSum": reduction(np.sum),
    "Slice": take_slice,
    "Sqrt": elementwise(np.sqrt),
    "Sub": elementwise(np.subtract),
    "Tile": elementwise(np.tile),
    "Transpose": lambda node, _: inputs_of(node)[0].transpose(node.attributes.get("perm")),
    "Where": elementwise(np.where),
}


def fold(node: Node, y: Tensor) -> Array:
    """Raises LeftOut if an input's values are not known."""
    kind = NUMPY_TYPES.get(y.onnx_type, y.onnx_type.lower())
    with np.errstate(all="ignore"):
        return np.asarray(FOLDS[node.op_type](node, y)).astype(kind).reshape(y.shape)

"""One ONNX node as a case. Names and orders come from the operator table; this file has only what
the two say in different ways."""

import math
import re
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import onnx

from twinop.dataset import Array, Case, list_text, shape_text
from twinop.from_onnx.tensors import ONNX_DOMAINS, LeftOut, Quantization, Tensor
from twinop.table import Operator

RENAMED = {
    "QuantizeLinear": "quantize",
    "DequantizeLinear": "dequantize",
    "Identity": "copy",
    "Upsample": "resize",
}

# These name the output's type, or matter only to types that twinop lacks.
IMPLIED = {"to", "output_dtype", "saturate", "round_mode", "stash_type"}

# Away from 0, which a kernel that ignores them would take.
STAND_IN_ZEROS = {"u8": 117, "s8": -11, "u16": 30001, "s16": -11}

OUTDATED = "its opset gives the operator an older meaning"


@dataclass
class Node:
    """Inputs are in order, each with its name in ONNX's schema. None is an omitted tensor."""

    op_type: str
    opset: int
    attributes: dict[str, Any]
    inputs: list[tuple[str, Tensor | None]]
    outputs: list[Tensor | None]
    rounds_lengths: bool = True  # Resize's align_corners goes by the length of y, as in ONNX 1.24
    guessed: bool = False  # a zero point is known only at run time, and has a stand-in

    def take(self, name: str) -> Tensor | None:
        found = dict(self.inputs).get(name)
        self.inputs = [each for each in self.inputs if each[0] != name]
        return found


def schema_of(op_type: str, opset: int) -> onnx.defs.OpSchema:
    # It would answer with an older schema, which may have other inputs.
    if opset > onnx.defs.onnx_opset_version():
        raise LeftOut(f"opset {opset} needs a newer onnx package")
    try:
        return onnx.defs.get_schema(op_type, opset)
    except onnx.defs.SchemaError as error:
        raise ValueError(f"ONNX has no {op_type} at opset {opset}") from error


def check_node(proto: onnx.NodeProto, schema: onnx.defs.OpSchema, known: Container[str]) -> None:
    """What is missing would pass for omitted, and take twinop's default."""
    for name in proto.input:
        if name and name not in known:
            raise ValueError(f'its graph has no input or initializer "{name}"')
    for names, least in (proto.input, schema.min_input), (proto.output, schema.min_output):
        if sum(map(bool, names[:least])) < least:
            raise ValueError(f"its {proto.op_type} lacks a tensor")
    if not all(isinstance(each.name, str) for each in proto.attribute):
        raise ValueError("the name of an attribute is not UTF-8")
    for name, attribute in schema.attributes.items():
        if attribute.required and all(each.name != name for each in proto.attribute):
            raise ValueError(f"its {proto.op_type} lacks the attribute {name}")


def read_node(proto: onnx.NodeProto, opset: int, tensors: Mapping[str, Tensor]) -> Node:
    schema = schema_of(proto.op_type, opset)
    check_node(proto, schema, tensors)
    formal = [each.name.lower() for each in schema.inputs]
    formal += formal[-1:] * len(proto.input)  # the last may be variadic
    return Node(
        proto.op_type,
        opset,
        {each.name: onnx.helper.get_attribute_value(each) for each in proto.attribute},
        [(name, tensors.get(given)) for name, given in zip(formal, proto.input, strict=False)],
        [tensors.get(name) for name in proto.output],
    )


def operator_named(op_type: str, table: list[Operator]) -> Operator:
    wanted = RENAMED.get(op_type, op_type).lower()
    for op in table:
        if op.name.replace("_", "") == wanted:
            return op
    raise LeftOut(f"twinop has no operator {op_type}")


def find_operator(proto: onnx.NodeProto, table: list[Operator]) -> Operator:
    domain = "" if proto.domain in ONNX_DOMAINS else f"{proto.domain}."
    return operator_named(domain + proto.op_type, table)


def take_quantization(node: Node, name: str, tensor: Tensor | None, axis: int) -> Tensor:
    """Scales and zero points are not tensors here, but fields of the quantized one. A vector of
    them lies along `axis`."""
    assert tensor
    given_scale, given_zero = node.take(f"{name}_scale"), node.take(f"{name}_zero_point")
    if node.attributes.pop("block_size", 0):
        raise LeftOut("twinop has no blocked quantization")
    if tensor.dtype not in ("u8", "s8", "u16", "s16"):
        raise LeftOut(f"twinop has no quantized {tensor.onnx_type}")
    scale = given_scale.needed_as("scale") if given_scale else np.ones(())
    zero = given_zero.values if given_zero else np.zeros(())
    if zero is None:
        assert given_zero
        zero = np.full(given_zero.shape, STAND_IN_ZEROS[tensor.dtype])
        node.guessed = True
    for numbers in scale, zero:
        if numbers.ndim > 1 and numbers.size != numbers.shape[axis]:
            raise LeftOut("twinop has scales and zero points along one axis only")
    if 1 not in (scale.size, zero.size) and scale.size != zero.size:
        raise ValueError(f"{name} has {scale.size} scales and {zero.size} zero points")
    scale, zero = np.broadcast_arrays(scale.ravel(), zero.ravel())
    fields = scale.astype(np.float32), zero.astype(np.int32), axis if scale.size != 1 else None
    return replace(tensor, quantization=Quantization(*fields))


def quantize_input(node: Node, name: str, axis: int) -> None:
    quantized = take_quantization(node, name, dict(node.inputs)[name], axis)
    node.inputs = [(each, quantized if each == name else old) for each, old in node.inputs]


def quantize_output(node: Node, axis: int) -> None:
    node.outputs[0] = take_quantization(node, "y", node.outputs[0], axis)


def quantize_product(node: Node) -> None:
    """`a` may have a scale for each row, `b` for each column, and `w` for each filter."""
    for name, axis in ("a", -2), ("b", -1), ("x", 1), ("w", 0):
        # QLinearConv's b is its bias.
        if name in dict(node.inputs) and ("Conv" in node.op_type) == (name in "xw"):
            quantize_input(node, name, axis)
    if node.op_type.startswith("QLinear"):
        quantize_output(node, 1)


def refuse_truncation(node: Node) -> None:
    """That matters only where the output's values are stored, as a test's are."""
    y = node.outputs[0]
    if node.opset < 19 and y and y.onnx_type == "BFLOAT16" and y.values is not None:
        raise LeftOut("it truncates to BFLOAT16, where today's ONNX rounds")


def count_outputs(node: Node) -> None:
    """Before opset 18, equal parts had no attribute."""
    if not dict(node.inputs).get("split") and "split" not in node.attributes:
        node.attributes.setdefault("num_outputs", len(node.outputs))


def refuse_flattening(node: Node) -> None:
    """Before opset 13, a row was all the axes from `axis` on, which was 1 by default."""
    x = node.inputs[0][1]
    if node.opset < 13 and x and node.attributes.get("axis", 1) not in (-1, len(x.shape) - 1):
        raise LeftOut(OUTDATED)


def refuse_slopes_by_channel(node: Node) -> None:
    """Before opset 7 they lay along axis 1, and not along the last."""
    x, slope = [tensor.shape for _, tensor in node.inputs if tensor][:2]
    if node.opset < 7 and len(x) > 2 and math.prod(slope) > 1 and slope != x:
        raise LeftOut(OUTDATED)


def refuse_scales_by_group(node: Node) -> None:
    if node.opset < 21:
        raise LeftOut(OUTDATED)


def refuse_batches(node: Node) -> None:
    """From opset 29, A may have any rank."""
    if (a := node.inputs[0][1]) and len(a.shape) != 2 and node.opset >= 29:
        raise LeftOut("its opset gives the operator a newer meaning")


def take_attribute(node: Node, name: str) -> None:
    """An input that is an attribute here. An empty one counts as omitted."""
    if (given := node.take(name)) and math.prod(given.shape):
        kind = np.float64 if given.onnx_type == "DOUBLE" or "FLOAT" in given.onnx_type else np.int64
        node.attributes[name] = given.needed_as(name).astype(kind)


def spell_out_old_resize(node: Node) -> None:
    """Before opset 11 there was one rule for coordinates, and none for a nearest that shrinks."""
    take_attribute(node, "scales")
    nearest = node.attributes.get("mode", b"nearest") == b"nearest"
    if nearest and min(node.attributes.get("scales", [1])) < 1:
        raise LeftOut(OUTDATED)
    node.attributes |= {"coordinate_transformation_mode": b"asymmetric", "nearest_mode": b"floor"}


def prepare_resize(node: Node) -> None:
    rule, y = node.attributes.get("coordinate_transformation_mode"), node.outputs[0]
    if node.opset < 11:
        spell_out_old_resize(node)
    elif rule == b"tf_half_pixel_for_nn":
        raise LeftOut(OUTDATED)
    if rule != b"tf_crop_and_resize":
        node.take("roi")
    take_attribute(node, "scales")
    # twinop's goes by the unrounded length, unless it is given sizes.
    if rule == b"align_corners" and node.rounds_lengths and "scales" in node.attributes and y:
        if node.attributes.get("antialias"):
            raise LeftOut("twinop cannot antialias by one scale and align the corners by another")
        del node.attributes["scales"]
        node.attributes.pop("keep_aspect_ratio_policy", None)
        axes = node.attributes.get("axes", range(len(y.shape)))
        node.attributes["sizes"] = [y.shape[axis] for axis in axes]


PREPARATIONS: dict[str, Callable[[Node], object]] = {
    "QuantizeLinear": lambda node: quantize_output(node, node.attributes.pop("axis", 1)),
    "DequantizeLinear": lambda node: quantize_input(node, "x", node.attributes.pop("axis", 1)),
    "Cast": refuse_truncation,
    "ConvInteger": quantize_product,
    "Expand": lambda node: node.take("shape"),
    "Gemm": refuse_batches,
    "GroupNormalization": refuse_scales_by_group,
    "LogSoftmax": refuse_flattening,
    "MatMulInteger": quantize_product,
    "PRelu": refuse_slopes_by_channel,
    "QLinearConv": quantize_product,
    "QLinearMatMul": quantize_product,
    "Resize": prepare_resize,
    "Softmax": refuse_flattening,
    "Split": count_outputs,
    "Upsample": spell_out_old_resize,
}


def prepare(node: Node) -> None:
    PREPARATIONS.get(node.op_type, lambda _: None)(node)


def set_attributes(node: Node, op: Operator, case: Case) -> None:
    for name in sorted(op.attributes):
        take_attribute(node, name)
    for written, value in node.attributes.items():
        name = re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), written)
        if name in op.attributes:
            case.settings[name] = value.decode() if isinstance(value, bytes) else list_text(value)
        elif name not in IMPLIED:
            raise LeftOut(f"twinop's {op.name} has no attribute {name}")


def numbers_setting(numbers: Array) -> str | Array:
    return numbers if numbers.size > 1 else ",".join(map(str, numbers.ravel()))


def set_tensors(
    op: Operator, case: Case, names: list[str], tensors: list[Tensor | None], values_key: str
) -> None:
    if any(tensors[len(names) :]):
        raise LeftOut(f"twinop's {op.name} has only the tensors {', '.join(names)}")
    for name, tensor in zip(names, tensors + [None] * len(names), strict=False):
        if not tensor:
            if name in op.optional:
                case.settings[name] = "none"
            continue
        case.settings[f"{name}.dtype"] = tensor.dtype
        case.settings[f"{name}.shape"] = shape_text(tensor.shape)
        if quantization := tensor.quantization:
            case.settings[f"{name}.scale"] = numbers_setting(quantization.scale)
            case.settings[f"{name}.zero"] = numbers_setting(quantization.zero)
            if quantization.axis is not None:
                case.settings[f"{name}.axis"] = str(quantization.axis)
        if tensor.stored is not None:
            case.settings[f"{name}.{values_key}"] = tensor.stored


def case_of(node: Node, op: Operator, tolerance: tuple[float, float] | None = None) -> Case:
    """Outputs that have values become what the reference is expected to give, within an rtol and
    an atol. It uses the node up."""
    case = Case(op.name)
    if not any(node.outputs):
        raise LeftOut("no output of its node is stored")
    prepare(node)
    set_attributes(node, op, case)
    set_tensors(op, case, op.inputs, [tensor for _, tensor in node.inputs], "values")
    set_tensors(op, case, op.outputs, node.outputs, "expect")
    for name, tensor in zip(op.outputs, node.outputs, strict=False):
        if tolerance and tensor and "FLOAT" in tensor.onnx_type:
            case.settings |= {f"{name}.rtol": str(tolerance[0]), f"{name}.atol": str(tolerance[1])}
    return case

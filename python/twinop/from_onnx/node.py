"""One ONNX node as a case. Names and orders come from the operator table; this file has only what
the two say in different ways."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx

from twinop.dataset import Case, list_text, shape_text
from twinop.from_onnx.tensors import LeftOut, Tensor
from twinop.table import Operator

RENAMED = {"QuantizeLinear": "quantize", "DequantizeLinear": "dequantize", "Identity": "copy"}

# These name the output's type, or matter only to types that twinop lacks.
IMPLIED = {"to", "output_dtype", "saturate", "round_mode", "stash_type"}

OUTDATED = "its opset gives the operator an older meaning"


@dataclass
class Node:
    """Inputs are in order, each with its name in ONNX's schema. None is an omitted tensor."""

    op_type: str
    opset: int
    attributes: dict[str, Any]
    inputs: list[tuple[str, Tensor | None]]
    outputs: list[Tensor | None]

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


def check_node(proto: onnx.NodeProto, schema: onnx.defs.OpSchema, known: set[str]) -> None:
    """What is missing would pass for omitted, and take twinop's default."""
    for name in proto.input:
        if name and name not in known:
            raise ValueError(f'its graph has no input or initializer "{name}"')
    for names, least in (proto.input, schema.min_input), (proto.output, schema.min_output):
        if sum(map(bool, names[:least])) < least:
            raise ValueError(f"its {proto.op_type} lacks a tensor")
    for name, attribute in schema.attributes.items():
        if attribute.required and all(each.name != name for each in proto.attribute):
            raise ValueError(f"its {proto.op_type} lacks the attribute {name}")


def read_node(proto: onnx.NodeProto, opset: int, tensors: dict[str, Tensor]) -> Node:
    schema = schema_of(proto.op_type, opset)
    check_node(proto, schema, set(tensors))
    formal = [each.name.lower() for each in schema.inputs]
    formal += formal[-1:] * len(proto.input)  # the last may be variadic
    return Node(
        proto.op_type,
        opset,
        {each.name: onnx.helper.get_attribute_value(each) for each in proto.attribute},
        [(name, tensors.get(given)) for name, given in zip(formal, proto.input, strict=False)],
        [tensors.get(name) for name in proto.output],
    )


def find_operator(proto: onnx.NodeProto, table: list[Operator]) -> Operator:
    wanted = RENAMED.get(proto.op_type, proto.op_type).lower()
    for op in table:
        if op.name.replace("_", "") == wanted and proto.domain in ("", "ai.onnx"):
            return op
    raise LeftOut(f"twinop has no operator {proto.op_type}")


def take_quantization(node: Node, case: Case, name: str, tensor: Tensor | None) -> None:
    """Scales and zero points are not tensors here, but fields of the quantized one."""
    scale, zero = node.take(f"{name}_scale"), node.take(f"{name}_zero_point")
    assert scale and tensor
    if node.attributes.pop("block_size", 0):
        raise LeftOut("twinop has no blocked quantization")
    if tensor.dtype not in ("u8", "s8", "u16", "s16"):
        raise LeftOut(f"twinop has no quantized {tensor.onnx_type}")
    case.settings[f"{name}.dtype"] = f"q{tensor.dtype}"
    case.settings[f"{name}.scale"] = list_text(scale.array.astype(np.float32))
    if zero:
        case.settings[f"{name}.zero"] = list_text(zero.array)
    axis = node.attributes.pop("axis", 1)
    if scale.array.size > 1:
        case.settings[f"{name}.axis"] = str(axis)


def refuse_truncation(node: Node, _: Case) -> None:
    if node.opset < 19 and node.attributes["to"] == onnx.TensorProto.BFLOAT16:
        raise LeftOut("it truncates to BFLOAT16, where today's ONNX rounds")


def count_outputs(node: Node, _: Case) -> None:
    """Before opset 18, equal parts had no attribute."""
    if not dict(node.inputs).get("split") and "split" not in node.attributes:
        node.attributes.setdefault("num_outputs", len(node.outputs))


def refuse_flattening(node: Node, _: Case) -> None:
    """Before opset 13, a row was all the axes from `axis` on, which was 1 by default."""
    x = node.inputs[0][1]
    if node.opset < 13 and x and node.attributes.get("axis", 1) not in (-1, x.array.ndim - 1):
        raise LeftOut(OUTDATED)


def refuse_slopes_by_channel(node: Node, _: Case) -> None:
    """Before opset 7 they lay along axis 1, and not along the last."""
    x, slope = [tensor.array for _, tensor in node.inputs if tensor][:2]
    if node.opset < 7 and x.ndim > 2 and slope.size > 1 and slope.shape != x.shape:
        raise LeftOut(OUTDATED)


def refuse_scales_by_group(node: Node, _: Case) -> None:
    if node.opset < 21:
        raise LeftOut(OUTDATED)


PREPARATIONS: dict[str, Callable[[Node, Case], object]] = {
    "QuantizeLinear": lambda node, case: take_quantization(node, case, "y", node.outputs[0]),
    "DequantizeLinear": lambda node, case: take_quantization(node, case, "x", node.inputs[0][1]),
    "Cast": refuse_truncation,
    "Expand": lambda node, _: node.take("shape"),
    "GroupNormalization": refuse_scales_by_group,
    "LogSoftmax": refuse_flattening,
    "PRelu": refuse_slopes_by_channel,
    "Softmax": refuse_flattening,
    "Split": count_outputs,
}


def set_attributes(node: Node, op: Operator, case: Case) -> None:
    for name in sorted(op.attributes):
        if given := node.take(name):
            node.attributes[name] = given.array.astype(
                np.float64 if "FLOAT" in given.onnx_type else np.int64
            )
    for name, value in node.attributes.items():
        if name in op.attributes:
            case.settings[name] = value.decode() if isinstance(value, bytes) else list_text(value)
        elif name not in IMPLIED:
            raise LeftOut(f"twinop's {op.name} has no attribute {name}")


def set_tensors(
    op: Operator, case: Case, names: list[str], tensors: list[Tensor | None], values_key: str
) -> None:
    if any(tensors[len(names) :]):
        raise LeftOut(f"twinop's {op.name} has only the tensors {', '.join(names)}")
    for name, tensor in zip(names, tensors + [None] * len(names), strict=False):
        if tensor:
            case.settings.setdefault(f"{name}.dtype", tensor.dtype)
            case.settings[f"{name}.shape"] = shape_text(tensor.array.shape)
            case.settings[f"{name}.{values_key}"] = tensor.stored
        elif name in op.optional:
            case.settings[name] = "none"


def case_of(node: Node, op: Operator, rtol: float, atol: float) -> Case:
    """The node's outputs become what the reference is expected to give. It uses the node up."""
    case = Case(op.name)
    if not any(node.outputs):
        raise LeftOut("no output of its node is stored")
    if node.op_type in PREPARATIONS:
        PREPARATIONS[node.op_type](node, case)
    set_attributes(node, op, case)
    set_tensors(op, case, op.inputs, [tensor for _, tensor in node.inputs], "values")
    set_tensors(op, case, op.outputs, node.outputs, "expect")
    for name, tensor in zip(op.outputs, node.outputs, strict=False):
        if tensor and "FLOAT" in tensor.onnx_type:
            case.settings |= {f"{name}.rtol": str(rtol), f"{name}.atol": str(atol)}
    return case

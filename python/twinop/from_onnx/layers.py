"""The nodes of a model as cases, each distinct one once."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from twinop.dataset import Case
from twinop.from_onnx.folding import MEASURES, VIEWS
from twinop.from_onnx.graph import Graph, is_onnx, label
from twinop.from_onnx.node import (
    Node,
    case_of,
    find_operator,
    operator_named,
    prepare,
    read_node,
)
from twinop.from_onnx.tensors import LeftOut, Tensor
from twinop.table import Operator

# Between DequantizeLinear and QuantizeLinear these are other operators, and the rest their own.
QUANTIZED_OPERATORS = {"Conv": "QLinearConv", "MatMul": "QLinearMatMul"}

# One node can hide the shapes of hundreds, which are counted together.
DOWNSTREAM = "the shape of an input is not known, for an earlier node"


@dataclass
class Layer:
    case: Case
    guessed: bool  # as in Node
    nodes: list[str] = field(default_factory=list)


def same_quantization(a: Tensor, b: Tensor) -> bool:
    p, q = a.quantization, b.quantization
    assert p and q
    numbers = [(each.scale.tolist(), each.zero.tolist()) for each in (p, q)]
    return a.onnx_type == b.onnx_type and numbers[0] == numbers[1]


def leave_data_to_fills(case: Case) -> None:
    """A single number stays, as an exponent or a divisor is part of what the layer does. So does a
    bias of integers, which has to suit the scales."""
    for key, values in list(case.settings.items()):
        name, _, kind = key.partition(".")
        if kind != "values" or isinstance(values, str):
            continue
        if values.size == 1 and case.settings[f"{name}.dtype"] != "bf16":
            case.settings[key] = str(values.ravel()[0]).lower()
        elif values.size != 1 and (case.op, name) != ("q_linear_conv", "bias"):
            del case.settings[key]


def prepare_quantizer(node: Node) -> None:
    prepare(node)
    if node.guessed:
        raise LeftOut("its zero point is computed at run time")


class Layers:
    """Each node ends up in one of `distinct`, `paired`, `free` and `left_out`."""

    def __init__(
        self, graph: Graph, table: list[Operator], refusal: Callable[[Case], str | None]
    ) -> None:
        self.graph, self.table, self.refusal = graph, table, refusal
        self.refusals: dict[object, str | None] = {}
        self.distinct: dict[object, Layer] = {}
        self.paired = 0  # quantizers that became descriptors of a layer's tensors
        self.free = 0  # nodes that need no kernel
        self.left_out: dict[str, list[str]] = defaultdict(list)

        quantized: dict[int, Layer | None] = {}
        for number in range(len(graph.nodes)):
            with suppress(LeftOut):  # it is then tried as the float node that it is
                quantized[number] = self.quantized_layer(number)
        for number, proto in enumerate(graph.nodes):
            try:
                if self.is_paired(number, quantized):
                    self.paired += 1
                else:
                    self.add(
                        quantized[number] if number in quantized else self.layer(number), number
                    )
            except LeftOut as cause:
                text = str(cause)
                if text != DOWNSTREAM and proto.op_type not in text:
                    text = f"{proto.op_type}: {text}"
                self.left_out[text].append(label(proto))

    def add(self, layer: Layer | None, number: int) -> None:
        if layer:
            known = self.distinct.setdefault(layer.case.identity(), layer)
            known.nodes.append(label(self.graph.nodes[number]))
        else:
            self.free += 1

    def is_paired(self, number: int, quantized: dict[int, Layer | None]) -> bool:
        graph, proto = self.graph, self.graph.nodes[number]
        if is_onnx(proto, "QuantizeLinear"):
            return graph.producers.get(proto.input[0]) in quantized
        if not is_onnx(proto, "DequantizeLinear") or proto.output[0] in graph.outputs:
            return False
        consumers = graph.consumers[proto.output[0]]
        return bool(consumers) and all(each in quantized for each in consumers)

    def node(self, number: int) -> Node:
        graph, proto = self.graph, self.graph.nodes[number]
        if number in graph.faults:
            raise LeftOut(f"ONNX refuses it: {graph.faults[number]}")
        if not graph.has_inputs(proto):
            raise LeftOut(DOWNSTREAM)
        if any(name and name not in graph.tensors for name in proto.output):
            raise LeftOut("the shape of an output is known only at run time")
        return read_node(proto, graph.opset, graph.tensors)

    def checked(self, node: Node, op: Operator) -> Layer:
        case = case_of(node, op)
        leave_data_to_fills(case)
        if case.identity() not in self.refusals:
            self.refusals[case.identity()] = self.refusal(case)
        if cause := self.refusals[case.identity()]:
            raise LeftOut(cause)
        return Layer(case, node.guessed)

    def layer(self, number: int) -> Layer | None:
        """None if the node needs no kernel."""
        proto = self.graph.nodes[number]
        if is_onnx(proto, *VIEWS, *MEASURES) or self.graph.constants.issuperset(proto.output):
            return None
        op = find_operator(proto, self.table)
        return self.checked(self.node(number), op)

    def dequantized(self, name: str) -> Tensor | None:
        """What a DequantizeLinear made this tensor from. A bias stays the integers that it is."""
        number = self.graph.producers.get(name)
        if number is None or not is_onnx(self.graph.nodes[number], "DequantizeLinear"):
            return None
        node = self.node(number)
        if node.inputs[0][1] and node.inputs[0][1].onnx_type != "INT32":
            prepare_quantizer(node)
        return node.inputs[0][1]

    def requantized(self, name: str) -> Tensor:
        """What the one node that reads this tensor, a QuantizeLinear, makes of it."""
        consumers = self.graph.consumers[name]
        if (
            name in self.graph.outputs
            or len(consumers) != 1
            or not is_onnx(self.graph.nodes[consumers[0]], "QuantizeLinear")
        ):
            raise LeftOut("its output is needed as floats")
        node = self.node(consumers[0])
        prepare_quantizer(node)
        assert node.outputs[0]
        return node.outputs[0]

    def quantized_layer(self, number: int) -> Layer | None:
        """The node on the integers that its quantizers stand for, or LeftOut."""
        proto = self.graph.nodes[number]
        sources = [self.dequantized(name) if name else None for name in proto.input]
        x = next(filter(None, sources), None)
        if not x or not x.quantization or not proto.output:
            raise LeftOut("no input is quantized")
        y = self.requantized(proto.output[0])
        if is_onnx(proto, *VIEWS) and same_quantization(x, y):
            return None
        op = find_operator(proto, self.table)
        if proto.op_type in QUANTIZED_OPERATORS:
            op = operator_named(QUANTIZED_OPERATORS[proto.op_type], self.table)
        node = self.node(number)
        if any(
            source and name in op.attributes
            for (name, _), source in zip(node.inputs, sources, strict=True)
        ):
            raise LeftOut("an attribute is quantized")
        node.inputs = [
            (name, source or tensor)
            for (name, tensor), source in zip(node.inputs, sources, strict=True)
        ]
        node.outputs[0] = y
        return self.checked(node, op)

"""Where releases of the onnx package give a test other results, at the same opset."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx

from twinop.from_onnx.node import Node
from twinop.from_onnx.tensors import LeftOut


@dataclass(frozen=True)
class Quirks:
    """1.12 has neither, and 1.24 both."""

    rounds_lengths: bool = False  # as in Node
    counts_overhang: bool = False  # AveragePool takes what ceil_mode adds for padding


def last_output(op_type: str, inputs: dict[str, Any], **attributes: Any) -> float:
    from onnx.reference import ReferenceEvaluator

    node = onnx.helper.make_node(op_type, list(inputs), ["y"], **attributes)
    arrays = {name: np.array(values, np.float32) for name, values in inputs.items()}
    return float(ReferenceEvaluator(node).run(None, arrays)[0].ravel()[-1])


def quirks_of_package() -> Quirks:
    corner = last_output(
        "Resize",
        {"x": [0, 1, 2, 3], "roi": [], "scales": [0.625]},
        coordinate_transformation_mode="align_corners",
    )
    window = {"kernel_shape": [2], "strides": [2], "ceil_mode": 1, "count_include_pad": 1}
    mean = last_output("AveragePool", {"x": [[[1, 1, 1]]]}, **window)
    return Quirks(rounds_lengths=corner == 3, counts_overhang=mean != 1)


def overhangs(node: Node) -> bool:
    x, y, kernel = node.inputs[0][1], node.outputs[0], np.array(node.attributes["kernel_shape"])
    assert x and y
    reach = (kernel - 1) * node.attributes.get("dilations", 1) + 1
    spanned = (np.array(y.shape[2:]) - 1) * node.attributes.get("strides", 1) + reach
    padding = np.reshape(node.attributes.get("pads", [0, 0]), (2, -1)).sum(0)
    return bool(any(spanned > x.shape[2:] + padding))


def allow_for(quirks: Quirks, node: Node) -> None:
    node.rounds_lengths = quirks.rounds_lengths
    flags = [node.attributes.get(name) for name in ("ceil_mode", "count_include_pad")]
    if quirks.counts_overhang and node.op_type == "AveragePool" and all(flags) and overhangs(node):
        raise LeftOut("this onnx package counts taps past the padding, unlike ONNX Runtime")

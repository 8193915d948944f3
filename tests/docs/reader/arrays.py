"""Writes the arrays and the model that the manual's commands read."""

import numpy as np
import onnx
from onnx import helper

shapes = {"x": (1, 3, 8, 8), "w": (4, 3, 3, 3), "matrix": (4, 6), "weights": (5, 6), "bias": (5,)}
for name, shape in shapes.items():
    np.save(name, np.linspace(-1, 1, np.prod(shape), dtype=np.float32).reshape(shape))
np.save("scales", np.full(4, 0.01, np.float32))
for name in "gx", "gy":
    np.save(name, np.arange(12, dtype=np.int16).reshape(3, 4))

x, y = (
    helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, ["batch_size", "sequence_length"])
    for name in "xy"
)
graph = helper.make_graph([helper.make_node("Relu", ["x"], ["y"])], "model", [x], [y])
onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]), "model.onnx")

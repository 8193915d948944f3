"""Writes, into the folder named, valid tests of kinds that ONNX's own lack."""

import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper


def write(name, node, inputs, y, initializers):
    def declared(tensor, values):
        return helper.make_tensor_value_info(tensor, onnx.TensorProto.FLOAT, [len(values)])

    def stored(values, tensor=None):
        return numpy_helper.from_array(np.array(values, np.float32), tensor)

    graph = helper.make_graph(
        [node],
        name,
        [declared(*each) for each in inputs.items()],
        [declared("y", y)],
        [stored(values, tensor) for tensor, values in initializers.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)])
    onnx.checker.check_model(model)
    data = Path(sys.argv[1], name, "test_data_set_0")
    data.mkdir(parents=True)
    onnx.save(model, str(data.parent / "model.onnx"))
    for i, values in enumerate(inputs.values()):
        (data / f"input_{i}.pb").write_bytes(stored(values).SerializeToString())
    (data / "output_0.pb").write_bytes(stored(y).SerializeToString())


norm = helper.make_node("LayerNormalization", ["x", "scale"], ["y", "mean"])
write("unused_output", norm, {"x": [-1, 1], "scale": [1, 1]}, [-1, 1], {})
sub = helper.make_node("Sub", ["a", "b"], ["y"])
write("overridden_initializer", sub, {"a": [10, 20], "b": [1, 2]}, [9, 18], {"a": [0, 0]})

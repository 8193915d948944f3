"""Each operator that ONNX has, as a model of one node on ONNX Runtime's CPU provider. Names and
orders come from the operator table and ONNX's schemas."""

import re
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import helper

from twinop import Operator, Quantized, Skip, operators
from twinop.dataset import Array
from twinop.from_onnx.node import RENAMED
from twinop.peers.onnxruntime_differences import DIFFERENCES
from twinop.peers.peer import PLAIN, Adapter, Peer
from twinop.peers.spelling import cuts

OPSET, IR_VERSION = 24, 11

# The axis along which each quantized tensor of a product may have scales.
SCALED_AXES = {"a": -2, "b": -1, "w": 0}


def schemas() -> dict[str, Any]:
    """By twinop's names."""
    found = {}
    names = {name.replace("_", ""): name for name in operators()}
    for each in onnx.defs.get_all_schemas():
        name = names.get(RENAMED.get(each.name, each.name).lower())
        if name and not each.domain and not each.deprecated and onnx.defs.has(each.name, OPSET):
            found[name] = onnx.defs.get_schema(each.name, OPSET)
    return {name: found[name] for name in operators() if name in found}


def snake_case(name: str) -> str:
    return re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), name)


def element_type(array: Array) -> int:
    return int(helper.np_dtype_to_tensor_dtype(array.dtype))


def stored(tensor: Any) -> Any:
    return tensor.values if isinstance(tensor, Quantized) else tensor


def take_quantization(name: str, tensor: Quantized, named: dict[str, Any], op: Operator) -> None:
    named[f"{name}_scale"] = np.array(tensor.scale, np.float32)
    named[f"{name}_zero_point"] = np.array(tensor.zero, tensor.values.dtype)
    if tensor.axis is None:
        return
    if op.family == "conversion":
        named["axis"] = tensor.axis
    elif name not in SCALED_AXES or (tensor.axis - SCALED_AXES[name]) % tensor.values.ndim:
        raise Skip("adapter: ONNX has no scales along that axis")
    elif op.family == "matrix" and tensor.values.ndim > 2:
        for key in f"{name}_scale", f"{name}_zero_point":
            along = tensor.along(named[key])
            named[key] = np.broadcast_to(along, tensor.values.shape[:-2] + along.shape[-2:])


def as_tensor(name: str, value: Any, like: Array) -> Array | None:
    """What is an attribute here, and an input there."""
    if isinstance(value, np.ndarray):
        return value
    if isinstance(value, float):
        if like.dtype.kind in "iu":
            limits = np.iinfo(like.dtype)
            return np.array(
                int(min(max(np.nan_to_num(value).item(), limits.min), limits.max)), like.dtype
            )
        return np.array(value).astype(like.dtype)
    if value is None or (
        value == () and name not in ("repeats", "pads", "starts", "ends", "shape")
    ):
        return None
    dtype = np.float32 if name in ("scales", "roi") else np.int64
    return np.array(value, dtype)


def spell_out(op: Operator, named: dict[str, Any], x: Array, outs: tuple[Any, ...]) -> None:
    """Where the two differ by more than their names."""
    match op.name:
        case "cast":
            named["to"] = element_type(outs[0])
        case "dequantize":
            named["output_dtype"] = element_type(outs[0])
        case "expand":
            named["shape"] = outs[0].shape
        case "top_k":
            named["k"] = (named["k"],)
        case "split":
            lengths = cuts(x.shape[named["axis"]], outs, named["split"], named["num_outputs"])
            named["num_outputs"] = None if named["split"] else len(lengths)
        case "pad" if not named["pads"]:
            named["pads"] = (0, 0) * (len(named["axes"]) or x.ndim)
    for key in "auto_pad", "direction":
        if key in named:
            named[key] = named[key].upper()
    if op.name in ("depth_to_space", "space_to_depth"):
        named["mode"] = named["mode"].upper()
    if named.get("auto_pad", "NOTSET") != "NOTSET":
        named["pads"] = ()


def run_node(schema: Any, inputs: list[Array | None], count: int, **attributes: Any) -> Any:
    feeds = {
        f"in{i}": np.array(each, order="C") for i, each in enumerate(inputs) if each is not None
    }
    names = [f"in{i}" if each is not None else "" for i, each in enumerate(inputs)]
    results = [f"out{i}" for i in range(count)]
    graph = helper.make_graph(
        [helper.make_node(schema.name, names, results, **attributes)],
        schema.name,
        [helper.make_tensor_value_info(n, element_type(a), a.shape) for n, a in feeds.items()],
        [onnx.ValueInfoProto(name=name) for name in results],
    )
    opsets = [helper.make_opsetid("", OPSET)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    providers = ["CPUExecutionProvider"]
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, providers)
    return session.run(None, feeds)


def run(
    op: Operator, schema: Any, tensors: tuple[Any, ...], out: Any, named: dict[str, Any]
) -> Any:
    outs = out if isinstance(out, tuple) else (out,)
    formal = [each.name.lower() for each in schema.inputs]
    names = [each.name for each in op.inputs + op.outputs[:1]]
    for name, tensor in [*zip(names, tensors, strict=False), (names[-1], outs[0])]:
        if isinstance(tensor, Quantized):
            if not any("zero_point" in each for each in formal):
                raise Skip("adapter: ONNX has no quantized form of it")
            take_quantization(name, tensor, named, op)
    arrays = list(map(stored, tensors))
    x = arrays[0]
    spell_out(op, named, x, tuple(map(stored, outs)))
    inputs: list[Array | None] = []
    for name in formal:
        if name in named:
            inputs.append(as_tensor(name, named.pop(name), x))
        else:
            inputs.append(arrays.pop(0) if arrays else None)
    inputs += arrays  # the last may be variadic
    while inputs[-1] is None:
        inputs.pop()
    attributes = {name: named.pop(snake_case(name), None) for name in schema.attributes}
    for each in op.attributes:
        if str(named.get(each.name, each.default)).lower() != str(each.default):
            raise Skip(f"adapter: ONNX has no {each.name}")
    count = max(schema.min_output, 1 + max(i for i, each in enumerate(outs) if each is not None))
    if op.name == "split":
        count = attributes["num_outputs"] or len(inputs[1])  # type: ignore[arg-type]
    elif attributes.get("training_mode"):
        count = schema.max_output
    given = {name: value for name, value in attributes.items() if value not in (None, ())}
    return run_node(schema, inputs, count, **given)


def adapter_for(op: Operator, schema: Any) -> Adapter:
    return lambda *inputs, out, **attributes: run(op, schema, inputs, out, attributes)


def make(device: str) -> Peer:
    adapters, options = {}, {}
    for name, schema in schemas().items():
        op = operators()[name]
        adapters[name] = adapter_for(op, schema)
        typed = [each.name for each in op.inputs if each.role in ("data", "indices")][:1]
        typed += [each.name for each in op.inputs if each.own_type or each.role == "indices"]
        typed += ["y"] if name in ("cast", "quantize") or name.startswith("q_linear") else []
        outputs = [each.name for each in op.outputs]
        options[name] = {"outputs": outputs, "dtype": dict.fromkeys(typed, "all")}
    return Peer(
        f"ONNX Runtime {onnxruntime.__version__}",
        adapters,
        DIFFERENCES,
        refuses=lambda error: "onnxruntime" in type(error).__module__,
        dtypes=[each for each in PLAIN if each != "bf16"] + ["qu8", "qs8", "qu16", "qs16"],
        options=options,
    )

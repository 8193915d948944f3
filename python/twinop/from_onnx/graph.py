"""The type and shape of each tensor of a model, found node by node. ONNX's inference gives those of
a node's outputs; it needs the values of some inputs, which folding gives."""

import math
from collections import ChainMap, defaultdict
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper, shape_inference

from twinop.from_onnx.folding import FOLDS, MEASURES, fold
from twinop.from_onnx.node import check_node, read_node, schema_of
from twinop.from_onnx.tensors import (
    DTYPES,
    ONNX_DOMAINS,
    LeftOut,
    Tensor,
    opset_of,
    read_initializer,
    type_name,
)

# Values are kept for so many elements, which is enough for shapes, axes and positions, and for any
# vector, which may be one of scales.
MOST_VALUES = 4096

# The types of the inputs that can decide a shape.
SHAPING_TYPES = ("INT64", "INT32", "INT16", "FLOAT", "DOUBLE")


def is_onnx(proto: onnx.NodeProto, *op_types: str) -> bool:
    return proto.domain in ONNX_DOMAINS and proto.op_type in op_types


def label(proto: onnx.NodeProto) -> str:
    return str(proto.name or next(filter(None, proto.output), proto.op_type))


def lengths_of(declared: onnx.ValueInfoProto) -> list[int | str | None] | None:
    """A dynamic one is its name, or None if it has none."""
    if not declared.type.tensor_type.HasField("shape"):
        return None
    return [
        each.dim_value
        if each.HasField("dim_value") and each.dim_value >= 0
        else each.dim_param or None
        for each in declared.type.tensor_type.shape.dim
    ]


def names_in(declared: Iterable[onnx.ValueInfoProto]) -> list[str]:
    """Those of their dynamic dimensions."""
    lengths = [each for one in declared for each in lengths_of(one) or []]
    return list(dict.fromkeys(each for each in lengths if isinstance(each, str)))


def declared_tensor(declared: onnx.ValueInfoProto, dims: Mapping[str, int | None]) -> Tensor | None:
    lengths = lengths_of(declared)
    found = [dims.get(each) if isinstance(each, str) else each for each in lengths or []]
    shape = tuple(each for each in found if each is not None)
    if lengths is None or len(shape) < len(found) or not declared.type.tensor_type.elem_type:
        return None
    return Tensor(type_name(declared.type.tensor_type.elem_type), shape)


def read_shape(declared: onnx.ValueInfoProto, shape: tuple[int, ...], dims: dict[str, int]) -> None:
    """Checks the shape that was given for an input, and adds its named lengths to `dims`."""
    lengths = lengths_of(declared)
    if lengths is not None and len(lengths) != len(shape):
        raise ValueError(f"the input {declared.name} has {len(lengths)} axes, not {len(shape)}")
    for axis, (length, given) in enumerate(zip(lengths or [], shape, strict=False)):
        wanted = dims.setdefault(length, given) if isinstance(length, str) else length
        if wanted not in (None, given):
            raise ValueError(f"axis {axis} of the input {declared.name} is {wanted}, not {given}")


def check_names(what: str, given: Iterable[str], known: list[str], inner: Container[str]) -> None:
    """`inner` names are allowed too, but may be hundreds."""
    for name in given:
        if name not in known and name not in inner:
            listed = ", ".join(known) or "none"
            raise ValueError(f'the model has no {what} "{name}"; it has {listed}')


def read_inputs(
    inputs: list[onnx.ValueInfoProto], dims: dict[str, int], shapes: dict[str, tuple[int, ...]]
) -> dict[str, Tensor]:
    tensors, wanted = {}, []
    for each in inputs:
        if each.name in shapes:
            read_shape(each, shapes[each.name], dims)
            tensors[each.name] = Tensor(
                type_name(each.type.tensor_type.elem_type), shapes[each.name]
            )
    for each in inputs:
        lengths = lengths_of(each)
        if each.name in tensors or not each.type.tensor_type.elem_type:
            continue
        if tensor := declared_tensor(each, dims):
            tensors[each.name] = tensor
        elif lengths is None or None in lengths:
            hint = "x".join(str(one) if isinstance(one, int) else "N" for one in lengths or "NN")
            wanted.append(f"--shape {each.name}={hint}")
        else:
            wanted += [f"--dim {name}=N" for name in names_in([each]) if name not in dims]
    if wanted:
        raise ValueError(
            f"the model has dynamic dimensions; give {' '.join(dict.fromkeys(wanted))}"
        )
    return tensors


def read_external(proto: onnx.TensorProto, folder: Path) -> None:
    """The file may be a symbolic link, as in a model hub's cache."""
    entries = {each.key: each.value for each in proto.external_data}
    location = Path(entries.get("location", ""))
    if location.is_absolute() or ".." in location.parts:
        raise ValueError(f"{proto.name} is in {location}, outside the model's folder")
    if not (folder / location).is_file():
        raise ValueError(f"{proto.name} is in {folder / location}, which is not there")
    with (folder / location).open("rb") as file:
        file.seek(int(entries.get("offset", 0)))
        proto.raw_data = file.read(int(entries.get("length", -1)))
    proto.data_location = onnx.TensorProto.DEFAULT


def read_constant(proto: onnx.TensorProto, folder: Path) -> Tensor:
    shape = tuple(proto.dims)
    if min(shape, default=0) < 0 or not proto.data_type:
        raise ValueError(f"the constant {proto.name} has no type, or a negative length")
    if len(shape) > 1 and math.prod(shape) > MOST_VALUES:
        return Tensor(type_name(proto.data_type), shape)
    if proto.data_location == onnx.TensorProto.EXTERNAL:
        read_external(proto, folder)
    try:
        return read_initializer(proto)
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(f"the constant {proto.name} is damaged: {error}") from error


class Graph:
    """`tensors` lacks those whose shape is not known before a run."""

    def __init__(
        self,
        model: onnx.ModelProto,
        folder: Path,
        dims: dict[str, int],
        shapes: dict[str, tuple[int, ...]],
    ) -> None:
        graph = model.graph
        self.model, self.folder, self.opset = model, folder, opset_of(model)
        self.nodes: list[onnx.NodeProto] = list(graph.node)
        if self.opset > onnx.defs.onnx_opset_version():
            raise ValueError(f"its opset, {self.opset}, needs a newer onnx than {onnx.__version__}")
        self.tensors = {each.name: read_constant(each, folder) for each in graph.initializer}
        for each in graph.sparse_initializer:
            self.tensors[each.values.name] = Tensor(type_name(each.values.data_type), (*each.dims,))
        self.constants = set(self.tensors)
        dims = dict(dims)
        inputs = [each for each in graph.input if each.name not in self.constants]
        self.declared = {each.name: each for each in [*graph.value_info, *graph.output]}
        check_names("dynamic dimension", dims, names_in(inputs), names_in(self.declared.values()))
        check_names("input", shapes, [each.name for each in inputs], ())
        self.tensors |= read_inputs(inputs, dims, shapes)
        self.dims = dims
        self.learnt: dict[str, int | None] = {}  # None for a name that has had two lengths
        self.stops: dict[int, list[str]] = {}  # where shapes end, and the dimensions they lack
        self.outputs = {each.name for each in graph.output}
        self.producers: dict[str, int] = {}
        self.consumers: dict[str, list[int]] = defaultdict(list)
        self.faults: dict[int, str] = {}  # why ONNX's inference refused a node
        defined = self.constants | {each.name for each in inputs}
        for number, proto in enumerate(self.nodes):
            try:
                self.add_node(number, proto, defined)
            except (IndexError, KeyError, TypeError, ValueError) as error:
                raise ValueError(f"its node {label(proto)} is faulty: {error}") from error
            defined |= set(proto.output)

    def has_inputs(self, proto: onnx.NodeProto) -> bool:
        return all(name in self.tensors for name in proto.input if name)

    def add_node(self, number: int, proto: onnx.NodeProto, defined: set[str]) -> None:
        if proto.domain in ONNX_DOMAINS:
            check_node(proto, schema_of(proto.op_type, self.opset), defined)
        inputs = [name for name in proto.input if name]
        for name in inputs:
            self.consumers[name].append(number)
        self.producers |= dict.fromkeys(proto.output, number)
        if is_onnx(proto, "Constant"):
            self.add_constant(proto)
            return
        known = self.has_inputs(proto)
        inferred = self.infer(number, proto) if known and proto.domain in ONNX_DOMAINS else {}
        for name in filter(None, proto.output):
            self.add_output(number, name, inferred.get(name), known)
        if (
            inferred
            and is_onnx(proto, *FOLDS)
            and (proto.op_type in MEASURES or self.constants.issuperset(inputs))
        ):
            self.add_folded(proto)

    def add_output(self, number: int, name: str, inferred: Tensor | None, known: bool) -> None:
        """A declared shape stands in for an inferred one, or else learns its lengths from it."""
        declared = self.declared.get(name, onnx.ValueInfoProto())
        lengths = lengths_of(declared) or []
        if inferred and len(lengths) == len(inferred.shape):
            for each, length in zip(lengths, inferred.shape, strict=True):
                if isinstance(each, str) and self.learnt.setdefault(each, length) != length:
                    self.learnt[each] = None
        dims = ChainMap[str, Any](self.dims, self.learnt)
        if output := inferred or declared_tensor(declared, dims):
            self.tensors[name] = output
        elif known:
            lacking = [] if None in lengths else names_in([declared])
            self.stops.setdefault(number, []).extend(
                each for each in lacking if dims.get(each) is None
            )

    def add_constant(self, proto: onnx.NodeProto) -> None:
        value = helper.get_attribute_value(proto.attribute[0])
        if isinstance(value, onnx.SparseTensorProto):
            tensor = Tensor(type_name(value.values.data_type), tuple(value.dims))
        elif isinstance(value, onnx.TensorProto):
            tensor = read_constant(value, self.folder)
        else:
            kind = proto.attribute[0].name.removeprefix("value_").removesuffix("s")
            array = np.array(value, {"float": np.float32, "int": np.int64, "string": object}[kind])
            tensor = Tensor("INT64" if kind == "int" else kind.upper(), array.shape, array)
        self.tensors[proto.output[0]] = tensor
        self.constants.add(proto.output[0])

    def add_folded(self, proto: onnx.NodeProto) -> None:
        self.constants.update(proto.output)
        y = self.tensors.get(proto.output[0])
        if not y or y.onnx_type not in (*DTYPES, "DOUBLE", "UINT64"):
            return
        if math.prod(y.shape) <= MOST_VALUES or proto.op_type == "Identity":
            with suppress(LeftOut):
                values = fold(read_node(proto, self.opset, self.tensors), y)
                self.tensors[proto.output[0]] = replace(y, values=values)

    def infer(self, number: int, proto: onnx.NodeProto) -> dict[str, Tensor]:
        """With a model of this node alone."""
        if any(each.HasField("g") for each in proto.attribute):
            return {}  # which could name any tensor of the model
        inputs, initializers = [], []
        for name in dict.fromkeys(filter(None, proto.input)):
            tensor = self.tensors[name]
            onnx_type = onnx.TensorProto.DataType.Value(tensor.onnx_type)
            inputs.append(helper.make_tensor_value_info(name, onnx_type, tensor.shape))
            if tensor.values is not None and tensor.onnx_type in SHAPING_TYPES:
                initializers.append(numpy_helper.from_array(tensor.values, name))
        alone = helper.make_model(
            helper.make_graph([proto], "node", inputs, [], initializers),
            opset_imports=[helper.make_opsetid(proto.domain, self.opset)],
        )
        try:
            found = shape_inference.infer_shapes(alone, strict_mode=True).graph.value_info
        except (shape_inference.InferenceError, onnx.checker.ValidationError) as error:
            self.faults[number] = str(error).strip().rpartition("] ")[2]
            return {}
        return {each.name: y for each in found if (y := declared_tensor(each, {}))}

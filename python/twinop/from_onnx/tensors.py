"""ONNX's files, and its tensors in twinop's types."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
from google.protobuf.message import DecodeError
from onnx import numpy_helper

from twinop.dataset import Array

ONNX_DOMAINS = ("", "ai.onnx")

DTYPES = {
    "BOOL": "bool",
    "UINT8": "u8",
    "INT8": "s8",
    "UINT16": "u16",
    "INT16": "s16",
    "UINT32": "u32",
    "INT32": "s32",
    "INT64": "s64",
    "FLOAT16": "f16",
    "BFLOAT16": "bf16",
    "FLOAT": "f32",
}


class LeftOut(Exception):
    """What twinop cannot express. The text is the cause."""


@dataclass(frozen=True)
class Quantization:
    """With one number each, or one for each index of `axis`."""

    scale: Array
    zero: Array
    axis: int | None


@dataclass(frozen=True)
class Tensor:
    onnx_type: str
    shape: tuple[int, ...]
    values: Array | None = None  # None if they are computed at run time, or too many to keep
    quantization: Quantization | None = None

    def needed_as(self, name: str) -> Array:
        """The values, where they are more than data."""
        if self.values is None:
            raise LeftOut(f"its {name} is computed at run time")
        return self.values

    @property
    def dtype(self) -> str:
        if self.onnx_type not in DTYPES:
            raise LeftOut(f"twinop has no type {self.onnx_type}")
        return ("q" if self.quantization else "") + DTYPES[self.onnx_type]

    @property
    def stored(self) -> Array | None:
        """As a .npy file holds it, where bf16 is u16."""
        if self.values is not None and self.dtype == "bf16":
            return np.asarray(self.values.view(np.uint32) >> 16).astype(np.uint16)
        return self.values


def type_name(number: int) -> str:
    if number not in onnx.TensorProto.DataType.values():
        raise LeftOut(f"twinop has no type {number}")
    return str(onnx.TensorProto.DataType.Name(number))


def tensor_of(onnx_type: str, value: object) -> Tensor:
    """A bf16 array becomes f32, whichever of its three forms this onnx package gives."""
    if isinstance(value, onnx.TensorProto):
        if value.data_location == onnx.TensorProto.EXTERNAL:
            raise LeftOut("its values are in an external file")
        value = numpy_helper.to_array(value)
    array = np.asarray(value)
    if onnx_type == "BFLOAT16" and array.itemsize == 2:
        array = np.asarray(array.view(np.uint16).astype(np.uint32) << np.uint32(16))
        array = array.view(np.float32)
    return Tensor(onnx_type, array.shape, array)


def load_tensor(onnx_type: str, path: Path) -> Tensor:
    try:
        proto = onnx.load_tensor_from_string(path.read_bytes())
        tensor = tensor_of(onnx_type, proto)
    except (DecodeError, KeyError, TypeError, ValueError) as error:
        raise ValueError(f"{path} is not an ONNX tensor") from error
    found = type_name(proto.data_type)
    if found != onnx_type and (found, onnx_type) != ("UINT16", "BFLOAT16"):  # as old tests have it
        raise ValueError(f"{path} holds {found}, but the model says {onnx_type}")
    return tensor


def read_tensor(declared: onnx.ValueInfoProto, value: object) -> Tensor:
    """`value` is an array, a TensorProto, or the path of one."""
    if not declared.type.HasField("tensor_type"):
        raise LeftOut("twinop has no sequences or optional values")
    onnx_type = type_name(declared.type.tensor_type.elem_type)
    return load_tensor(onnx_type, value) if isinstance(value, Path) else tensor_of(onnx_type, value)


def read_initializer(proto: onnx.TensorProto) -> Tensor:
    return tensor_of(type_name(proto.data_type), proto)


def read_model(path: Path) -> onnx.ModelProto:
    try:
        model = onnx.load_model_from_string(path.read_bytes())
    except DecodeError as error:
        raise ValueError(f"{path} is not an ONNX model") from error
    # A file that is empty, or cut short between two fields, still parses.
    if not model.graph.output or not model.opset_import:
        raise ValueError(f"{path} is not an ONNX model: it has no output or no opset")
    return model


def opset_of(model: onnx.ModelProto) -> int:
    versions = [each.version for each in model.opset_import if each.domain in ONNX_DOMAINS]
    return int(max(versions, default=0))

"""ONNX's tensors in twinop's types."""

from dataclasses import dataclass

import numpy as np
import onnx
from onnx import numpy_helper

from twinop.dataset import Array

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


@dataclass
class Tensor:
    onnx_type: str
    array: Array

    @property
    def dtype(self) -> str:
        if self.onnx_type not in DTYPES:
            raise LeftOut(f"twinop has no type {self.onnx_type}")
        return DTYPES[self.onnx_type]

    @property
    def stored(self) -> Array:
        """As a .npy file holds it, where bf16 is u16."""
        return self.array.view(np.uint16) if self.dtype == "bf16" else self.array


def read_tensor(declared: onnx.ValueInfoProto, value: object) -> Tensor:
    """The graph gives the type, as old tests store bf16 as u16."""
    if not declared.type.HasField("tensor_type"):
        raise LeftOut("twinop has no sequences or optional values")
    if isinstance(value, bytes):
        value = onnx.load_tensor_from_string(value)
    array = numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else value
    onnx_type = onnx.TensorProto.DataType.Name(declared.type.tensor_type.elem_type)
    return Tensor(onnx_type, np.asarray(array))

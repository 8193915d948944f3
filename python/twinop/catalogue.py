"""The operator table, as the library gives it."""

import ctypes
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import Any

import numpy as np

from twinop import abi
from twinop.dtypes import dtypes
from twinop.errors import InvalidError, suggestion

ROLES = "data", "range", "condition", "indices", "parameter", "variance"
KINDS = "integer", "float", "choice", "list", "double", "floats"

Value = int | float | str | tuple[int, ...] | tuple[float, ...]


@dataclass(frozen=True)
class Tensor:
    name: str
    role: str
    optional: bool
    usual: bool  # required, or there in most calls
    own_type: bool  # a data input whose type may differ from the first one's
    alias: str | None


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: str
    default: Value
    choices: tuple[str, ...]


@dataclass(frozen=True)
class Operator:
    name: str
    code: int
    family: str
    formula: str
    dtypes: tuple[str, ...]  # of the data inputs
    inputs: tuple[Tensor, ...]
    outputs: tuple[Tensor, ...]
    attributes: tuple[Attribute, ...]

    @property
    def usual_dtype(self) -> str:
        return "f32" if "f32" in self.dtypes else self.dtypes[0]

    @property
    def usual_outputs(self) -> list[str]:
        return [each.name for each in self.outputs if each.usual]

    def check_outputs(self, names: str | list[str] | tuple[str, ...]) -> list[str]:
        names = [names] if isinstance(names, str) else list(names)
        known = [each.name for each in self.outputs]
        for name in names:
            if name not in known:
                raise InvalidError(f'{self.name} has no output "{name}"{suggestion(name, known)}')
        if not names or len(set(names)) < len(names):
            raise InvalidError(f"outputs is {names}; name one or more, each once")
        return names


def value_of(kind: str, text: str) -> Value:
    """A float is the f32 that the operator computes with, and not the decimal for it."""
    words = text.split(",") if text else []
    match kind:
        case "integer":
            return int(text)
        case "float":
            return float(np.float32(text))
        case "double":
            return float(text)
        case "list":
            return tuple(map(int, words))
        case "floats":
            return tuple(float(np.float32(word)) for word in words)
    return text


def text_of(value: Any) -> str:
    """The library checks it."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple | range):
        return ",".join(map(text_of, value))
    return str(int(value) if isinstance(value, bool) else value)


def read_tensor(row: abi.TensorInfo) -> Tensor:
    alias = row.alias and row.alias.decode()
    usual = row.usual or not row.optional
    return Tensor(row.name.decode(), ROLES[row.role], row.optional, usual, row.own_type, alias)


def read_attribute(row: abi.AttributeInfo) -> Attribute:
    choices: list[str] = []
    while row.choices and row.choices[len(choices)]:
        choices.append(row.choices[len(choices)].decode())
    default = value_of(KINDS[row.kind], row.default_text.decode())
    return Attribute(row.name.decode(), KINDS[row.kind], default, tuple(choices))


def read_operator(row: abi.OpInfo) -> Operator:
    return Operator(
        row.name.decode(),
        row.code,
        row.family.decode(),
        row.formula.decode(),
        tuple(each.name for each in dtypes().values() if row.dtypes >> each.code & 1),
        tuple(map(read_tensor, abi.rows("tw_op_input", row.code))),
        tuple(map(read_tensor, abi.rows("tw_op_output", row.code))),
        tuple(map(read_attribute, abi.rows("tw_op_attribute", row.code))),
    )


@cache
def operators() -> Mapping[str, Operator]:
    """Every operator, by name."""
    found = map(read_operator, abi.rows("tw_op_describe", first=1))
    return MappingProxyType({op.name: op for op in found})


def operator(name: str) -> Operator:
    """An operator's tensors, types and attributes."""
    if not isinstance(name, str):
        raise TypeError(f"an operator is given by its name, and not as {type(name).__name__}")
    if name not in operators():
        hint = suggestion(name, operators(), "twinop.operators() lists them")
        raise InvalidError(f'unknown operator "{name}"{hint}')
    return operators()[name]


def write_attributes(op: Operator, values: Mapping[str, Any]) -> abi.Op:
    """None keeps the default."""
    made: abi.Op = abi.library().tw_op_default(op.code)
    lists = [each.name for each in op.attributes if each.kind == "list"]
    for name, value in values.items():
        if name in lists and np.ndim(value) > 1:
            raise InvalidError(f"{name} is a flat list, in the order that ONNX has")
        if value is not None:
            abi.call("tw_op_set", made, abi.text(name), abi.text(text_of(value)))
    return made


def read_attributes(op: Operator, made: abi.Op) -> dict[str, Value]:
    text = ctypes.create_string_buffer(1024)
    values = {}
    for each in op.attributes:
        abi.call("tw_op_get", made, abi.text(each.name), text, len(text))
        values[each.name] = value_of(each.kind, text.value.decode())
    return values

"""The C interface of <twinop/twinop.h>, as far as this package uses it."""

import ctypes as c
from functools import cache
from typing import Any

from twinop import errors, locate

MAX_RANK = 8
RANK_UNSET = -1
OK, INVALID, UNSUPPORTED, DEVICE_FAILURE, NO_DEVICE, NO_MEMORY = range(6)

Lengths = c.c_int64 * MAX_RANK


class Error(c.Structure):
    _fields_ = [("status", c.c_int), ("message", c.c_char * 1020)]


class Quant(c.Structure):
    _fields_ = [
        ("scale", c.c_float),
        ("zero", c.c_int32),
        ("per_axis", c.c_bool),
        ("axis", c.c_int32),
        ("count", c.c_int64),
        ("scales", c.POINTER(c.c_float)),
        ("zeros", c.POINTER(c.c_int32)),
    ]


class Desc(c.Structure):
    _fields_ = [
        ("dtype", c.c_int),
        ("rank", c.c_int32),
        ("shape", Lengths),
        ("strides", Lengths),
        ("offset", c.c_int64),
        ("quant", Quant),
        ("has_valid", c.c_bool),
        ("valid", Lengths * 2),
        ("reserved", c.c_uint64 * 16),
    ]


class Op(c.Structure):
    _fields_ = [("code", c.c_int), ("attributes", c.c_uint64 * 127)]


class DtypeInfo(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("name", c.c_char_p),
        ("bytes", c.c_size_t),
        ("storage", c.c_int),
        ("is_float", c.c_bool),
        ("is_quantized", c.c_bool),
        ("min", c.c_int64),
        ("max", c.c_int64),
    ]


class OpInfo(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("code", c.c_int),
        ("name", c.c_char_p),
        ("family", c.c_char_p),
        ("formula", c.c_char_p),
        ("dtypes", c.c_uint64),
    ]


class TensorInfo(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("name", c.c_char_p),
        ("role", c.c_int),
        ("optional", c.c_bool),
        ("in_place", c.c_bool),
        ("usual", c.c_bool),
        ("own_type", c.c_bool),
        ("alias", c.c_char_p),
    ]


class AttributeInfo(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("name", c.c_char_p),
        ("kind", c.c_int),
        ("default_text", c.c_char_p),
        ("choices", c.POINTER(c.c_char_p)),
    ]


class DeviceInfo(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("kind", c.c_int),
        ("name", c.c_char * 256),
        ("platform", c.c_char * 256),
        ("driver", c.c_char * 256),
        ("version", c.c_char * 256),
        ("compute_units", c.c_uint32),
        ("max_group_size", c.c_uint64),
        ("max_buffer_bytes", c.c_uint64),
        ("memory_bytes", c.c_uint64),
        ("full_profile", c.c_bool),
        ("subnormals", c.c_bool),
    ]


INT, TEXT, ANY = c.c_int, c.c_char_p, c.c_void_p
OP, ERROR, DESCS = c.POINTER(Op), c.POINTER(Error), c.POINTER(c.POINTER(Desc))

# The result, then the arguments.
FUNCTIONS: dict[str, list[Any]] = {
    "tw_dtype_describe": [c.POINTER(DtypeInfo), INT],
    "tw_desc_dense": [Desc, INT, INT, c.POINTER(c.c_int64)],
    "tw_desc_unset": [Desc],
    "tw_op_describe": [c.POINTER(OpInfo), INT],
    "tw_op_input": [c.POINTER(TensorInfo), INT, INT],
    "tw_op_output": [c.POINTER(TensorInfo), INT, INT],
    "tw_op_attribute": [c.POINTER(AttributeInfo), INT, INT],
    "tw_op_default": [Op, INT],
    "tw_op_set": [INT, OP, TEXT, TEXT, ERROR],
    "tw_op_get": [INT, OP, TEXT, TEXT, c.c_size_t, ERROR],
    "tw_derive_inputs": [None, OP, DESCS, INT],
    "tw_validate": [INT, OP, DESCS, INT, DESCS, INT, ERROR],
    "tw_context_open": [INT, TEXT, ANY, c.POINTER(ANY), ERROR],
    "tw_compute": [INT, ANY, OP, DESCS, ANY, INT, DESCS, ANY, INT, ERROR],
}

EXCEPTIONS = {
    INVALID: errors.InvalidError,
    UNSUPPORTED: errors.UnsupportedError,
    NO_MEMORY: MemoryError,
}


@cache
def library() -> c.CDLL:
    try:
        loaded = c.CDLL(locate.library())
        for name, (result, *arguments) in FUNCTIONS.items():
            getattr(loaded, name).restype = result
            getattr(loaded, name).argtypes = arguments
    except (OSError, AttributeError) as error:
        raise errors.NotInstalledError(
            f"cannot load the library of {locate.command()}: {error}. Build twinop without "
            f"--disable-shared, or set $TWINOP_LIBRARY to the path of {locate.SONAME}"
        ) from None
    return loaded


def call(function: str, *arguments: Any) -> None:
    """For the functions that end with a tw_error."""
    error = Error()
    if status := getattr(library(), function)(*arguments, error):
        raise EXCEPTIONS.get(status, errors.DeviceError)(error.message.decode(errors="replace"))


def rows(function: str, *arguments: int, first: int = 0) -> list[Any]:
    """A table, from a function that gives NULL past its end."""
    found: list[Any] = []
    while row := getattr(library(), function)(*arguments, first + len(found)):
        found.append(row.contents)
    return found


def pointers(descs: list[Desc | None]) -> Any:
    pointer = c.POINTER(Desc)
    return (pointer * len(descs))(*(c.pointer(desc) if desc else pointer() for desc in descs))


def text(value: str) -> bytes:
    if "\0" in value:
        raise errors.InvalidError(f"{value!r} has a null character")
    return value.encode(errors="backslashreplace")

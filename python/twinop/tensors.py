"""Tensors as users give them, and as the library describes them."""

import ctypes
import math
from contextlib import suppress
from dataclasses import dataclass
from operator import index
from typing import Any

import numpy as np

from twinop import abi
from twinop.dataset import Array
from twinop.dtypes import Dtype, dtype_of, dtypes, foreign_name, quantized
from twinop.errors import InvalidError


@dataclass(frozen=True, eq=False)
class Quantized:
    """Integers that stand for (values - zero) * scale. With `axis`, those two have a number for
    each index along it."""

    values: Any
    scale: Any = 1.0
    zero: Any = 0
    axis: int | None = None

    def along(self, numbers: Any) -> Array:
        """`scale` or `zero`, shaped so that it broadcasts to `values`."""
        shape = [1] * np.ndim(self.values)
        if self.axis is not None:
            shape[self.axis] = -1
        return np.reshape(numbers, shape)

    def dequantize(self) -> Array:
        steps = np.asarray(self.values, np.int32) - self.along(self.zero)
        return np.asarray(steps.astype(np.float32) * self.along(self.scale).astype(np.float32))


@dataclass(frozen=True)
class Spec:
    """A tensor without its elements. What is None in an output's is inferred. A scale or a zero
    point makes an integer type the quantized one."""

    dtype: Any = None
    shape: Any = None
    scale: Any = None
    zero: Any = None
    axis: int | None = None

    @property
    def size(self) -> int:
        return int(math.prod(self.shape))

    def wrap(self, values: Any) -> Any:
        return values if self.scale is None else Quantized(values, self.scale, self.zero, self.axis)


def to_host(tensor: Any) -> tuple[str, Array]:
    """NumPy's name for its type, and its elements; those of a bfloat16 as bits."""
    if hasattr(tensor, "detach"):  # PyTorch
        import torch

        name, tensor = foreign_name(tensor.dtype), tensor.detach().cpu().resolve_neg()
        array = (tensor.view(torch.int16) if name == "bfloat16" else tensor).numpy()
    else:
        # CuPy and PyOpenCL give their elements by `get`, which means something else to pandas.
        on_device = (
            hasattr(tensor, "get") and hasattr(tensor, "dtype") and not hasattr(tensor, "keys")
        )
        array = np.asarray(tensor.get() if on_device else tensor)
        name = array.dtype.name
    if name == "bfloat16":
        return name, array.view(np.uint16)
    return name, array.astype(array.dtype.newbyteorder("="), copy=False)


def quant_of(spec: Spec, name: str) -> abi.Quant:
    scale, zero = np.asarray(1 if spec.scale is None else spec.scale), np.asarray(0)
    zero = zero if spec.zero is None else np.asarray(spec.zero)
    if scale.dtype.kind not in "fiu":
        raise InvalidError(f"the scale of {name} is {spec.scale!r}; it must be a number")
    if zero.size and (zero.dtype.kind not in "iu" or np.any(zero != zero.astype(np.int32))):
        raise InvalidError(f"the zero of {name} is {spec.zero!r}; it must be a value of its type")
    if spec.axis is None:
        if scale.size != 1 or zero.size != 1:
            raise InvalidError(f"{name} has several scales or zeros, so it needs an axis")
        return abi.Quant(scale.item(), zero.item())
    if max(scale.ndim, zero.ndim) != 1 or (scale.ndim == zero.ndim and scale.size != zero.size):
        raise InvalidError(f"{name} has an axis, so it needs a scale and a zero for each index")
    if abs(index(spec.axis)) > abi.MAX_RANK:
        raise InvalidError(f"{name} has no axis {spec.axis}")
    scales, zeros = (each.tolist() for each in np.broadcast_arrays(scale, zero))
    count = len(scales)
    lists = (ctypes.c_float * count)(*scales), (ctypes.c_int32 * count)(*zeros)
    return abi.Quant(1, 0, True, spec.axis, count, *lists)


def desc_of(spec: Spec, name: str) -> abi.Desc:
    """A dense one."""
    dtype = None if spec.dtype is None else dtype_of(spec.dtype, name)
    has_quant = any(each is not None for each in (spec.scale, spec.zero, spec.axis))
    if has_quant:
        if not dtype:
            raise InvalidError(f'{name} has a scale or a zero, so it needs a dtype, such as "qu8"')
        dtype = quantized(dtype, name)
    desc: abi.Desc = abi.library().tw_desc_unset()
    if spec.shape is not None:
        shape = [index(each) for each in (spec.shape if np.ndim(spec.shape) else [spec.shape])]
        if len(shape) > abi.MAX_RANK:
            raise InvalidError(f"{name} has {len(shape)} axes; twinop takes {abi.MAX_RANK}")
        if not all(0 <= length < 1 << 63 for length in shape):
            raise InvalidError(f"{name} has the shape {spec.shape}; a length is 0 to 2^63 - 1")
        desc = abi.library().tw_desc_dense(0, len(shape), abi.Lengths(*shape))
    desc.dtype = dtype.code if dtype else 0
    if has_quant:
        desc.quant = quant_of(spec, name)
    return desc


def spec_of(desc: abi.Desc) -> Spec:
    dtype, shape, quant = dtypes()[desc.dtype], tuple(desc.shape[: desc.rank]), desc.quant
    if not dtype.is_quantized:
        return Spec(dtype.name, shape)
    if not quant.per_axis:
        return Spec(dtype.name, shape, quant.scale, quant.zero)
    scales, zeros = tuple(quant.scales[: quant.count]), tuple(quant.zeros[: quant.count])
    return Spec(dtype.name, shape, scales, zeros, quant.axis % desc.rank)


def describe(tensor: Any, name: str) -> tuple[Spec, Array]:
    """An array of any library, or a Quantized one; and its stored elements."""
    if isinstance(tensor, np.ma.MaskedArray):
        raise InvalidError(f"{name} has a mask, which twinop would ignore; pass {name}.filled(...)")
    if isinstance(tensor, list | tuple) and any(getattr(each, "ndim", 0) for each in tensor):
        raise InvalidError(f"{name} is a list of arrays; pass *arrays, or np.stack(arrays) for one")
    if not isinstance(tensor, Quantized):
        plain, array = to_host(tensor)
        return Spec(dtype_of(plain, name).name, array.shape), array
    spec, array = describe(tensor.values, name)
    return Spec(spec.dtype, spec.shape, tensor.scale, tensor.zero, tensor.axis), array


def literal_numbers(value: Any, name: str) -> Array:
    with suppress(ValueError):  # ragged lists
        if (numbers := np.asarray(value)).dtype.kind in "biuf":
            return numbers
    raise InvalidError(f"{name} is {value!r:.60}; it must be an array, or numbers of 64 bits")


def store_literal(value: Any, dtype: Dtype, name: str) -> Array:
    """Python's numbers have no width, so they take that of the tensors beside them."""
    numbers = literal_numbers(value, name)
    if dtype.is_quantized:
        raise InvalidError(f"{name} must be {dtype.name}; pass a twinop.Quantized")
    with np.errstate(all="ignore"):
        stored = numbers.astype(dtype.shown(np.empty(0, dtype.storage)).dtype).view(dtype.storage)
    kept = dtype.numbers(stored)
    lost = kept.astype(np.float64 if dtype.is_float else kept.dtype) != numbers
    if dtype.is_float and numbers.dtype.kind == "f":  # it may round, but not to 0 or an infinity
        lost = (np.isinf(kept) != np.isinf(numbers)) | ((kept == 0) != (numbers == 0))
    if np.any(lost):
        raise InvalidError(f"{name} is {value!r:.60}, which {dtype.name} does not hold")
    return stored

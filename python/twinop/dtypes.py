"""Element types, by twinop's names and by NumPy's."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from twinop import abi
from twinop.dataset import Array
from twinop.errors import InvalidError, suggestion


@dataclass(frozen=True)
class Dtype:
    name: str
    code: int
    plain: str  # NumPy's name for what is stored, which is also PyTorch's
    is_float: bool
    is_quantized: bool

    @property
    def storage(self) -> np.dtype[Any]:
        """NumPy has no bfloat16, so inside the package that is its bits."""
        return np.dtype(np.uint16 if self.plain == "bfloat16" else self.plain)

    def shown(self, stored: Array) -> Array:
        """The same memory, as a user's code takes it."""
        if self.plain != "bfloat16":
            return stored
        try:
            import ml_dtypes
        except ImportError:
            raise InvalidError("NumPy has no bf16 by itself: pip install ml_dtypes") from None
        return np.asarray(stored.view(ml_dtypes.bfloat16))

    def numbers(self, stored: Array) -> Array:
        """The same values, in a type that NumPy has."""
        if self.plain != "bfloat16":
            return stored
        return np.asarray(stored.astype(np.uint32) << np.uint32(16)).view(np.float32)


def plain_name(name: str) -> str:
    kind = name.rstrip("0123456789")
    return {"u": "uint", "s": "int", "f": "float", "bf": "bfloat"}.get(kind, kind) + name[
        len(kind) :
    ]


@cache
def dtypes() -> dict[int, Dtype]:
    """By code."""
    rows = abi.rows("tw_dtype_describe", first=1)
    return {
        code: Dtype(
            row.name.decode(),
            code,
            plain_name(rows[row.storage - 1].name.decode()),
            row.is_float,
            row.is_quantized,
        )
        for code, row in enumerate(rows, 1)
    }


@cache
def by_name() -> dict[str, Dtype]:
    plain = {each.plain: each for each in dtypes().values() if not each.is_quantized}
    return plain | {each.name: each for each in dtypes().values()}


def foreign_name(dtype: Any) -> str:
    """Of a type of NumPy's or PyTorch's."""
    name = str(dtype)
    return name.removeprefix("torch.") if name.startswith("torch.") else np.dtype(dtype).name


def dtype_of(dtype: Any, what: str) -> Dtype:
    """From twinop's name, which wins for "u8" and "f16", or from a type or name of NumPy's."""
    name = dtype if isinstance(dtype, str) else foreign_name(dtype)
    if name in by_name():
        return by_name()[name]
    if nearest := {"float64": "float32", "f64": "float32", "uint64": "int64"}.get(name):
        raise InvalidError(
            f"{what} is {name}, which twinop does not have; convert with .astype(np.{nearest})"
        )
    names = [each.name for each in dtypes().values()]
    raise InvalidError(f'{what} has the unknown type "{name}"{suggestion(name, names)}')


def quantized(dtype: Dtype, what: str) -> Dtype:
    """The quantized type that is stored as this one."""
    for each in dtypes().values():
        if each.is_quantized and each.plain == dtype.plain:
            return each
    raise InvalidError(f"{what} is {dtype.plain}; quantized values are integers of 8 or 16 bits")

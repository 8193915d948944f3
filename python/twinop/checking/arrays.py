"""The kinds of array that a function can be given."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from twinop.checking.bridge import Place
from twinop.dataset import Array
from twinop.dtypes import Dtype
from twinop.errors import InvalidError, suggestion
from twinop.tensors import to_host


@dataclass(frozen=True)
class Allocation:
    """A tensor with its guards and padding."""

    bytes: Array
    dtype: Dtype
    shape: tuple[int, ...]
    place: Place

    def view(self) -> Array:
        width = self.dtype.storage.itemsize
        strides = [stride * width for stride in self.place.strides]
        offset = self.place.offset * width
        return np.ndarray(self.shape, self.dtype.storage, self.bytes.data, offset, strides)


# Gives an array, and what brings back the changes that were made to it and around it.
Lender = Callable[[Allocation], tuple[Any, Callable[[], object]]]


def lend_numpy(allocation: Allocation) -> tuple[Any, Callable[[], object]]:
    return allocation.dtype.shown(allocation.view()), lambda: None


def torch_lender(device: str) -> Lender:
    import torch

    target = torch.device(device)

    def lend(allocation: Allocation) -> tuple[Any, Callable[[], object]]:
        host, place = torch.from_numpy(allocation.bytes), allocation.place
        whole = host.to(target)
        typed = whole.view(getattr(torch, allocation.dtype.plain))
        tensor = typed.as_strided(allocation.shape, place.strides, place.offset)
        return tensor, lambda: host.copy_(whole)

    return lend


def lend_cupy(allocation: Allocation) -> tuple[Any, Callable[[], object]]:
    import cupy

    whole, view = cupy.asarray(allocation.bytes), allocation.dtype.shown(allocation.view())
    start = whole.data + allocation.place.offset * view.itemsize
    array = cupy.ndarray(view.shape, view.dtype, start, view.strides)
    return array, lambda: np.copyto(allocation.bytes, whole.get())


def converting_lender(convert: Callable[[Array], Any]) -> Lender:
    """Only the elements travel, so a write beside them goes unseen."""

    def lend(allocation: Allocation) -> tuple[Any, Callable[[], object]]:
        view = allocation.view()
        array = convert(allocation.dtype.shown(view.copy(order="C")))
        name, held = to_host(array)
        if (name, held.shape) != (allocation.dtype.plain, view.shape):
            raise InvalidError(
                f"arrays= made {name} {held.shape} of {allocation.dtype.plain} {view.shape}; it "
                "must keep types and shapes"
            )
        return array, lambda: np.copyto(view, to_host(array)[1])

    return lend


def lender(arrays: str | Callable[[Array], Any]) -> Lender:
    if callable(arrays):
        return converting_lender(arrays)
    library, _, device = arrays.partition(":")
    if library == "torch":
        return torch_lender(device or "cpu")
    lenders = {"numpy": lend_numpy, "cupy": lend_cupy}
    if arrays not in lenders:
        hint = suggestion(arrays, [*lenders, "torch", "torch:cuda"])
        raise InvalidError(f'arrays is "{arrays}"{hint}')
    return lenders[arrays]

"""Jobs on an OpenCL device."""

import ctypes
import os
import threading

import numpy as np

from twinop import abi
from twinop.catalogue import write_attributes
from twinop.dataset import Array
from twinop.dtypes import by_name
from twinop.errors import DeviceError
from twinop.jobs import Job

# A context keeps the programs that it has built, so each lasts as long as the process.
contexts: dict[str, ctypes.c_void_p] = {}
owners: set[int] = set()
lock = threading.Lock()


def context(selector: str) -> ctypes.c_void_p:
    if owners - {os.getpid()}:
        raise DeviceError(
            "this process was forked after OpenCL had started, and a driver would hang in it; use "
            'threads, or multiprocessing.get_context("spawn")'
        )
    owners.add(os.getpid())
    with lock:
        if selector not in contexts:
            opened = ctypes.c_void_p()
            abi.call("tw_context_open", abi.text(selector), None, opened)
            contexts[selector] = opened
        return contexts[selector]


def lay_out(array: Array, desc: abi.Desc) -> Array:
    """The array as it is, or a copy where a descriptor cannot say how it lies, or where the gaps
    between its elements, which go to the device too, would outweigh them."""
    steps = [divmod(stride, array.itemsize) for stride in array.strides]
    span = 1 + sum((n - 1) * step for n, (step, _) in zip(array.shape, steps, strict=True))
    if not array.size or span > 2 * array.size or any(step < 0 or rest for step, rest in steps):
        return array.copy(order="C")
    desc.strides[: array.ndim] = [step for step, _ in steps]
    return array


def compute(job: Job, inputs: dict[str, Array], selector: str) -> dict[str, Array]:
    ins, outs = job.descs()
    sources = [
        lay_out(inputs[each.name], desc) if desc else None
        for each, desc in zip(job.op.inputs, ins, strict=True)
    ]
    results = {
        name: np.empty(s.shape, by_name()[s.dtype].storage) for name, s in job.outputs.items()
    }
    arguments = []
    for descs, arrays in (ins, sources), (outs, [results.get(t.name) for t in job.op.outputs]):
        addresses = [None if array is None else array.ctypes.data for array in arrays]
        arguments += [abi.pointers(descs), (ctypes.c_void_p * len(descs))(*addresses), len(descs)]
    abi.call("tw_compute", context(selector), write_attributes(job.op, job.attributes), *arguments)
    return results

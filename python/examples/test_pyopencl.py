"""An OpenCL kernel under twinop.check, through PyOpenCL: `pytest test_pyopencl.py`."""

import numpy as np
import pyopencl as cl
import pyopencl.array
import pytest

import twinop

SOURCE = """
kernel void leaky_relu(global const float *x, global float *y, float alpha, long count)
{
    const long i = get_global_id(0);
    if (i < count)
        y[i] = x[i] < 0 ? alpha * x[i] : x[i];
}
"""

queue = cl.CommandQueue(cl.create_some_context(interactive=False))
kernel = cl.Program(queue.context, SOURCE).build().leaky_relu


def to_device(array):
    return cl.array.to_device(queue, array)


def leaky_relu(x, out, alpha, slack=63):
    size = (x.size + slack) // 64 * 64
    if size:
        kernel(queue, [size], [64], x.data, out.data, np.float32(alpha), np.int64(x.size))


def test_leaky_relu():
    print(twinop.check(leaky_relu, op="leaky_relu", arrays=to_device))


def test_a_dropped_tail_is_caught():
    def wrong(x, out, alpha):
        leaky_relu(x, out, alpha, slack=0)

    with pytest.raises(twinop.CheckFailure, match="never written") as caught:
        twinop.check(wrong, op="leaky_relu", arrays=to_device)
    print(caught.value)

"""A CUDA kernel under twinop.check, through CuPy: `pytest test_cupy.py`."""

import cupy
import numpy as np
import pytest

import twinop

SOURCE = """
extern "C" __global__ void leaky_relu(const float *x, float *y, float alpha, long long count)
{
    const long long i = blockIdx.x * (long long)blockDim.x + threadIdx.x;
    if (i < count)
        y[i] = x[i] < 0 ? alpha * x[i] : x[i];
}
"""


def launcher(source):
    kernel = cupy.RawKernel(source, "leaky_relu")

    def leaky_relu(x, out, alpha):
        kernel((-(-x.size // 256),), (256,), (x, out, np.float32(alpha), np.int64(x.size)))

    return leaky_relu


def test_leaky_relu():
    # CuPy compiles with -ftz=true.
    print(twinop.check(launcher(SOURCE), op="leaky_relu", arrays="cupy", subnormals=False))


def test_a_write_past_the_end_is_caught():
    wrong = launcher(SOURCE.replace("i < count", "i <= count"))
    with pytest.raises(twinop.CheckFailure, match="stray write") as caught:
        twinop.check(wrong, op="leaky_relu", arrays="cupy", subnormals=False)
    print(caught.value)

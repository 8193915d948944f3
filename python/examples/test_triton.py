"""A Triton softmax under twinop.check: `pytest test_triton.py`. Without a GPU, set
TRITON_INTERPRET=1."""

import pytest
import torch
import triton
import triton.language as tl

import twinop

ARRAYS = "torch:cuda" if torch.cuda.is_available() else "torch"


@triton.jit
def softmax_rows(x, y, width, BLOCK: tl.constexpr, FILLER: tl.constexpr):
    columns = tl.arange(0, BLOCK)
    at = tl.program_id(0) * width + columns
    row = tl.load(x + at, mask=columns < width, other=FILLER).to(tl.float32)
    terms = tl.exp(row - tl.max(row))
    tl.store(y + at, terms / tl.sum(terms), mask=columns < width)


def softmax(x, out, filler=-torch.inf):
    width = x.shape[-1]
    if width > 1024:
        raise twinop.Skip("a row is longer than a block")
    softmax_rows[(x.numel() // width,)](x, out, width, BLOCK=1024, FILLER=filler)


def test_softmax():
    # Triton's exp flushes subnormal results on a GPU.
    print(twinop.check(softmax, op="softmax", arrays=ARRAYS, subnormals=False))


def test_a_row_that_is_filled_up_with_zeros_is_caught():
    def wrong(x, out):
        softmax(x, out, filler=0.0)

    with pytest.raises(twinop.CheckFailure, match="wrong values in y") as caught:
        twinop.check(wrong, op="softmax", suite="smoke", arrays=ARRAYS, subnormals=False)
    print(caught.value)

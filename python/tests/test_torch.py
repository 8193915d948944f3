"""PyTorch's tensors in `run` and `check`, where it is installed."""

import pytest

import twinop

torch = pytest.importorskip("torch")
ARRAYS = "torch:cuda" if torch.cuda.is_available() else "torch"


def test_run_takes_a_tensor_with_strides_and_a_gradient():
    x = torch.tensor([[1.0, 2], [3, 4]], dtype=torch.bfloat16, requires_grad=True).T
    assert twinop.run("cast", x, device="reference").tolist() == [[1, 3], [2, 4]]


def test_a_built_in_gets_every_layout_and_bf16():
    result = twinop.check(
        torch.neg, "neg", arrays=ARRAYS, dtype=["bf16", "f32"], layouts=True, empty=True
    )
    assert any("layout=" in r.get("case", "") and r["status"] == "pass" for r in result.records)


def test_a_changed_input_fails(failure):
    result = failure(lambda x: x.neg_(), "neg", arrays=ARRAYS, case="neg shape=9")
    assert "x was changed" in str(result)


def test_a_write_past_the_end_fails(failure):
    def copy(x, out):
        out.as_strided((len(x) + 1,), (1,)).fill_(1).narrow(0, 0, len(x)).copy_(x)

    assert "stray write" in str(
        failure(copy, "copy", arrays=ARRAYS, case="copy shape=9", shrink_time=0)
    )

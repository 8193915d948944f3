"""twinop.check: right functions pass, and planted bugs are caught and shrunk."""

import functools
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import pytest

import twinop
from twinop import locate

ROW = "softmax shape=3x5"


def softmax(x, axis=-1):
    e = np.exp(x - x.max(axis, keepdims=True))
    return e / e.sum(axis, keepdims=True)


def small(job):
    return all(each.size <= 4096 for each in job.inputs.values())


def without_max(x, axis):
    return np.exp(x) / np.exp(x).sum(axis, keepdims=True)


def test_a_right_function_passes_and_what_it_lacks_is_counted():
    whole, plain = (
        twinop.check(softmax, op="softmax"),
        twinop.check(lambda x: softmax(x), "softmax"),
    )
    assert whole.passed > plain.passed > 100
    assert whole.passed + whole.left_out.total() == plain.passed + plain.left_out.total()
    assert plain.left_out["axis is not the default (take it as a parameter)"]
    assert "ask with layouts=True" in str(whole)


def test_softmax_without_its_maximum_is_shrunk_to_one_value(failure):
    result = failure(without_max, "softmax")
    (cause,) = result.causes
    assert cause.least and cause.count == result.failed and result.passed
    assert cause.inputs["x"].shape == (1,) and abs(cause.inputs["x"][0]) > 88
    assert cause.expected["y"] == 1 and np.isnan(cause.got["y"])
    with pytest.raises(twinop.CheckFailure, match="fails 1 of 1 cases"):
        eval(cause.rerun)


def test_the_mean_of_squares_is_caught(failure):
    def norm(x, epsilon, variance=lambda x: x.var(-1, keepdims=True)):
        return (x - x.mean(-1, keepdims=True)) / np.sqrt(variance(x) + np.float32(epsilon))

    def of_squares(x):
        return np.abs((x * x).mean(-1, keepdims=True) - x.mean(-1, keepdims=True) ** 2)

    twinop.check(norm, "mean_stddev_norm", where=small)
    result = failure(functools.partial(norm, variance=of_squares), "mean_stddev_norm", where=small)
    assert all(cause.inputs["x"].size <= 4 for cause in result.causes)


def test_a_dropped_tail_is_caught_in_out(failure):
    def relu(x, out):
        whole = x.size if x.size < 32 else x.size // 8 * 8
        out.flat[:whole] = np.maximum(x, 0).flat[:whole]

    cause = failure(relu, "relu").causes[0]
    assert cause.inputs["x"].shape == (33,) and "1 never written" in cause.reason


def test_ties_away_from_zero_are_caught(failure):
    def quantize(x, out, rounded=np.rint):
        steps = np.nan_to_num(rounded(x / out.along(out.scale).astype(np.float32)))
        return np.clip(steps + out.along(out.zero), 0, 255).astype(np.uint8)

    assert twinop.check(quantize, "quantize", judge="strict", where=small).passed > 20
    away = functools.partial(
        quantize, rounded=lambda q: np.trunc(q + np.copysign(0.5, q, dtype=float))
    )
    for cause in failure(away, "quantize", where=small).causes:
        assert (
            cause.inputs["x"].size == 1
            and abs(int(cause.got["y"].item()) - int(cause.expected["y"].item())) == 1
        )


def test_quantized_inputs_come_with_their_scales(failure):
    assert (
        twinop.check(lambda x: x.dequantize(), "dequantize", dtype="all", where=small).passed > 20
    )
    failure(
        lambda x: x.values * x.along(x.scale).astype("f4"), "dequantize", where=small, shrink_time=0
    )


@pytest.mark.parametrize(
    ("fn", "said"),
    [
        (lambda x: softmax(x).astype(float), "as float64; it must be float32"),
        (lambda x: softmax(x)[None], r"shape \(1, 3, 5\); it must be \(3, 5\)"),
        (lambda x: None, "NoneType for y"),
        (lambda x: softmax(x).tolist(), "3 values"),
        (lambda x: (), "did not return y"),
        (lambda x: np.ma.masked_greater(softmax(x), 0), "masked"),
        (lambda x: twinop.Quantized(np.zeros(x.shape, np.uint8)), "another scale"),
        (lambda x: (softmax(x), x.fill(0))[0], "the input x was changed"),
        (lambda x: x.nothing, r"(?s)Traceback.*test_check.py.*AttributeError"),
        (lambda x: int("é\0" * 2000), "ValueError"),
    ],
)
def test_a_wrong_return_is_a_failure_that_says_so(fn, said):
    with pytest.raises(twinop.CheckFailure, match=said) as caught:
        twinop.check(fn, "softmax", case=ROW, shrink_time=0)
    assert "checking" not in str(caught.value)


def test_a_write_past_the_end_is_caught():
    def copy(x, out):
        np.lib.stride_tricks.as_strided(out, (x.size + 1,))[:] = [*x, 0]

    with pytest.raises(twinop.CheckFailure, match="stray write"):
        twinop.check(copy, "copy", case="copy shape=7", shrink_time=0)


def test_an_exception_is_shrunk(failure):
    def short(x):
        assert x.shape[-1] <= 20, "too wide"
        return softmax(x)

    (cause,) = failure(short, "softmax", case="softmax shape=4x100").causes
    assert cause.inputs["x"].shape == (21,) and "AssertionError: too wide" in cause.reason


def test_a_fault_that_comes_and_goes_fails(failure):
    calls = []

    def fn(x):
        calls.append(x)
        return softmax(x) * np.float32(len(calls) != 3)

    assert (
        "some runs" in failure(fn, "softmax", case=ROW, repeat=5, shrink_time=0).causes[0].symptom
    )


def test_skips_are_counted_and_never_pass(failure):
    def even(x):
        if x.shape[-1] % 2:
            raise twinop.Skip("an odd width")
        return softmax(x)

    assert twinop.check(even, "softmax", suite="smoke").left_out["an odd width"]
    assert "no case ran" in str(failure(even, "softmax", case=ROW))
    assert "no case ran" in str(failure(softmax, "softmax", suite="smoke", where=lambda job: False))
    assert "named did not run" in str(failure(even, "softmax", case=[ROW, "softmax shape=2"]))


def test_a_listed_type_is_always_tried(failure, tmp_path):
    def fn(a, b):
        seen.add(a.dtype.name)
        return a / b

    seen = set()
    twinop.check(fn, "div", dtype=[np.float16, "f32"], report=tmp_path / "run.jsonl")
    assert seen == {"float16", "float32"}
    result = failure(
        fn,
        "div",
        dtype=["f16", "f32"],
        suite="precommit",
        where=lambda job: job.inputs["a"].dtype == "f32",
    )
    assert result.faults == ["no case ran with a as f16"]


@pytest.mark.parametrize(
    ("line", "ask", "shows"),
    [
        ("add shape=3x5 layout=transposed", "layouts", lambda a, b: a.flags.f_contiguous),
        ("add shape=3x5 layout=offset", "layouts", lambda a, b: a.ctypes.data % 8),
        ("add a.shape=3x5 b.shape=5", "broadcast", lambda a, b: b.shape == (5,)),
        ("add shape=0x5", "empty", lambda a, b: a.shape == (0, 5)),
        ("add shape=scalar", "scalar", lambda a, b: a.shape == ()),
    ],
)
def test_unusual_cases_come_only_when_asked_for(failure, line, ask, shows):
    def add(a, b):
        assert shows(a, b)
        return a + b

    assert f"ask with {ask}=True" in str(failure(add, "add", case=line))
    assert twinop.check(add, "add", case=line, **{ask: True}).passed == 1


def test_indices_stay_in_range_unless_asked(failure):
    def gather(x, indices, axis):
        return np.take(x, indices, axis)

    twinop.check(gather, "gather", suite="smoke")
    line = "gather x.values=1,2 indices.values=2"
    assert "out_of_range=True" in str(failure(gather, "gather", case=line))
    assert "IndexError" in str(
        failure(gather, "gather", case=line, out_of_range=True, shrink_time=0)
    )


@pytest.mark.parametrize(
    ("fn", "line"),
    [
        (np.subtract, "sub shape=5"),
        (np.greater, "greater shape=50"),
        (lambda x, y: x - y, "sub shape=5"),
        (lambda b, a: a - b, "sub shape=5"),
        (lambda x, y: np.minimum(x, y), "min shape=5"),
        (lambda *xs: np.min(xs, 0), "min shape=5 x2=auto x4=auto"),
        (lambda axis, t, /: softmax(t, axis), "softmax shape=3x5 axis=0"),
        (lambda *, x, axis: softmax(x, axis), "softmax shape=3x5 axis=0"),
        (lambda x, mine=1, axis=0: softmax(x, axis) * mine, ROW),
        (lambda x, **attributes: softmax(x, **attributes), "softmax shape=3x5 axis=0"),
        (lambda a, b, c=None: a @ b if c is None else None, "gemm shape=2x2 c=none"),
        (lambda a, b, c=None: a @ b + c, "gemm shape=2x2"),
        (lambda x, perm: x.transpose(perm), "transpose shape=2x3x4 perm=1,2,0"),
        (lambda x, out: x.astype(out.dtype), "cast shape=5"),
        (lambda x, out: np.copyto(out, x) or "an event", "copy shape=5"),
        (lambda x, out: np.broadcast_to(x, out.shape), "expand shape=5 y.shape=2x5"),
        (lambda x: (x.max(keepdims=True), x.argmax(keepdims=True)), "top_k shape=9"),
        (lambda x: (None, x.argmax(keepdims=True)), "top_k shape=9 y=none"),
    ],
)
def test_signatures_are_understood(fn, line):
    assert twinop.check(fn, line.split()[0], case=line).passed == 1


def test_outputs_say_what_is_returned(failure):
    def best(x):
        return x.argmax(keepdims=True)

    twinop.check(best, "top_k", case="top_k shape=9 y=none", outputs="indices")
    assert "y is computed" in str(failure(best, "top_k", case="top_k shape=9", outputs="indices"))


def test_an_output_of_another_type_is_asked_for(failure):
    line = "cast shape=50 y.dtype=f16"
    assert "take `out`" in str(failure(lambda x: x, "cast", case=line))
    assert 'dtype={"y": [...]}' in str(failure(lambda x, out: x, "cast", case=line, dtype="f32"))
    twinop.check(lambda x: x.astype(np.float16), "cast", case=line, dtype={"y": "f16"})


def test_true_is_not_taken_for_a_number(failure):
    line = "cast x.values=255 y.dtype=u8"
    assert "as bool" in str(
        failure(lambda x: x > 0, "cast", case=line, dtype={"y": "u8"}, shrink_time=0)
    )


def test_flushing_passes_only_where_it_is_declared(failure):
    def flushed(a, b):
        return np.zeros_like(a)

    line = "mul a.values=1e-20 b.values=1e-20"
    failure(flushed, "mul", case=line, shrink_time=0)
    twinop.check(flushed, "mul", case=line, subnormals=False)


class DeviceArray:
    """As those of CuPy and PyOpenCL."""

    def __init__(self, array):
        self.held, self.dtype = array.copy(), array.dtype

    def get(self):
        return self.held.copy()


def test_converted_arrays_are_watched_too(failure):
    def spoiling(x):
        x.held -= x.held.max()
        return DeviceArray(softmax(x.held))

    twinop.check(lambda x: DeviceArray(softmax(x.held)), "softmax", case=ROW, arrays=DeviceArray)
    result = failure(spoiling, "softmax", case=ROW, arrays=DeviceArray, shrink_time=0)
    assert "x was changed" in str(result) and "arrays=DeviceArray" in result.causes[0].rerun


def test_a_lost_device_names_the_call_that_lost_it():
    def convert(array):
        assert not lost
        return array

    def fn(x):
        lost.append(x)
        raise RuntimeError("an illegal access")

    lost = []
    with pytest.raises(
        twinop.DeviceError, match=r"(?s)fn\(x: f32 3x5, axis=-1\).*an illegal access"
    ):
        twinop.check(fn, "softmax", case=ROW, arrays=convert)


def test_a_call_may_outlast_the_time_for_shrinking(failure):
    def slow(x):
        time.sleep(0.3 * (x.shape != (3, 5)))
        return x

    (cause,) = failure(slow, "softmax", case=ROW, shrink_time=0.2).causes
    assert not cause.least and cause.got


def test_bf16_reaches_the_function(failure):
    pytest.importorskip("ml_dtypes")
    twinop.check(np.negative, "neg", case="neg dtype=bf16 shape=9")
    cause = failure(lambda x: x, "neg", case="neg dtype=bf16 x.values=1.5", shrink_time=0).causes[0]
    assert (cause.expected["y"], cause.got["y"]) == (-1.5, 1.5)


def test_datasets_baselines_and_reports_are_the_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sweeps = [{"dtype": "f16", "x.values": "1,2"}, {"x.values": "100,1"}]
    Path("-my.yaml").write_text(json.dumps({"format": 1, "op": "softmax", "sweeps": sweeps}))
    Path("known.yaml").write_text("{format: 1, known: [{reason: big, pattern: softmax dtype=f32}]}")
    options = {
        "dataset": "-my.yaml",
        "baseline": Path("known.yaml"),
        "report": ["a.jsonl", "a.xml"],
    }
    result = twinop.check(
        lambda x: without_max(x.astype("f4"), -1).astype(x.dtype), "softmax", seed=7, **options
    )
    assert (result.passed, result.known) == (1, 1)
    run = json.loads(Path("a.jsonl").read_text().splitlines()[0])
    assert (run["backend"], run["seed"]) == ("python", 7) and "xfail" in Path("a.xml").read_text()


@pytest.mark.parametrize(
    ("fn", "options", "error", "said"),
    [
        (lambda x, axes: x, {}, TypeError, 'did you mean "axis"'),
        (lambda axis: 0, {}, TypeError, "no parameter for x"),
        ("softmax", {}, TypeError, "the function to check"),
        (softmax, {"dtype": "s32"}, ValueError, "does not take s32"),
        (softmax, {"dtype": {"z": "f32"}}, ValueError, 'no tensor "z"'),
        (softmax, {"arrays": "nunpy"}, ValueError, 'did you mean "numpy"'),
        (softmax, {"arrays": np.float64}, ValueError, "must keep types"),
        (softmax, {"suite": "weekly"}, ValueError, "weekly"),
        (softmax, {"case": "softmax shap=3"}, ValueError, 'did you mean "shape"'),
        (softmax, {"case": "add shape=3"}, ValueError, "does not start with"),
        (softmax, {"case": []}, ValueError, "is empty"),
        (softmax, {"dataset": "nowhere.yaml"}, ValueError, "nowhere.yaml"),
        (softmax, {"where": lambda job: job.nothing}, AttributeError, "nothing"),
    ],
)
def test_bad_arguments_are_errors_and_no_verdicts(fn, options, error, said):
    with pytest.raises(error, match=said):
        twinop.check(fn, "softmax", **options)


def test_ctrl_c_leaves_nothing_behind(tmp_path, monkeypatch):
    folder = tmp_path / ("long" * 40)
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    descriptors = len(list(Path("/proc/self/fd").iterdir()))
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        twinop.check(lambda x: signal.raise_signal(signal.SIGINT), "softmax")
    signal.signal(signal.SIGINT, previous)
    assert not list(folder.iterdir())
    assert len(list(Path("/proc/self/fd").iterdir())) == descriptors
    with pytest.raises(ChildProcessError):
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)


@pytest.mark.filterwarnings("error")
def test_the_function_runs_on_the_calling_thread_without_warnings():
    def exp(x):
        threads.add(threading.get_ident())
        return np.exp(x)

    threads = set()
    with np.errstate(all="raise"):
        twinop.check(exp, "exp", case="exp x.values=1000")
    assert threads == {threading.get_ident()}


def test_pytest_shows_the_case_and_not_our_frames(tmp_path):
    call = "twinop.check(lambda x: x, 'neg', case='neg x.values=2', shrink_time=0)"
    (tmp_path / "test_it.py").write_text(f"import twinop\ndef test_it():\n    {call}\n")
    said = subprocess.run(
        [sys.executable, "-m", "pytest", "test_it.py"], cwd=tmp_path, capture_output=True, text=True
    ).stdout
    for part in (
        "twinop.CheckFailure: fn fails 1 of 1",
        "x = [2.0]",
        "expected y = [-2.0]",
        "got y = [2.0]",
    ):
        assert part in said
    assert "checking" not in said


def test_the_bridge_alone_says_what_it_is_for():
    words = [locate.command(), "validate", "--backend", "bridge", "--case", ROW]
    ended = subprocess.run(words, capture_output=True, text=True)
    assert ended.returncode == 2 and "twinop.check" in ended.stderr


def test_a_right_return_does_not_hide_a_wrong_out(failure):
    def both(x, out):
        out[...] = x
        return np.maximum(x, 0)

    assert "and returned another" in str(failure(both, "relu", case="relu x.values=-1,2"))


def test_a_pass_that_shows_little_warns():
    with pytest.warns(twinop.CheckWarning, match="dim kept its default"):
        twinop.check(lambda x, dim=-1: softmax(x), "softmax", suite="smoke")
    with pytest.warns(twinop.CheckWarning, match="passes 1 of 1 cases"):
        twinop.check(lambda x: x, "concat")


def test_the_default_cases_are_large_enough_and_reach_omitted_tensors(failure):
    def short(a, b):
        return np.where(np.arange(a.size).reshape(a.shape) < 65536, a + b, np.float32(0))

    def no_epsilon(x, scale):
        return (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True) * scale

    assert failure(short, "add", shrink_time=0).failed
    assert failure(no_epsilon, "layer_normalization", shrink_time=0).failed
    assert failure(lambda x, k: -np.sort(-x)[..., :k], "top_k", outputs="y", shrink_time=0).failed


def test_a_named_case_must_run_beside_a_dataset_too(failure, tmp_path):
    dataset = tmp_path / "d.yaml"
    dataset.write_text("format: 1\nop: softmax\nsweeps: [{shape: 3x4}]\n")
    result = failure(lambda x: softmax(x), "softmax", dataset=dataset, case=f"{ROW} axis=0")
    assert result.faults == ["a case that was named did not run"]
    dataset.write_text("format: 1\nop: softmax\nsweeps: [{shape: 3x4, axis: 0}]\n")
    assert twinop.check(lambda x: softmax(x), "softmax", dataset=dataset, case=ROW).passed == 1


def test_a_report_that_is_lost_is_an_error(tmp_path):
    (tmp_path / "full.xml").symlink_to("/dev/full")
    with pytest.raises(twinop.Error, match="No space left"):
        twinop.check(softmax, "softmax", case=ROW, report=tmp_path / "full.xml")

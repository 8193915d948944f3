"""twinop.run and twinop.infer. Few kernels are used on the device, as each costs a build."""

import ctypes
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import twinop
from twinop import Quantized, Spec, abi, catalogue, locate

X = np.random.default_rng(1).standard_normal((3, 4, 6)).astype(np.float32)
BYTES = np.arange(24, dtype=np.uint8).reshape(4, 6) * 10


def by_reference(op, *inputs, **named):
    return twinop.run(op, *inputs, device="reference", **named)


def assert_same(got, want):
    assert (got.dtype, got.shape) == (want.dtype, want.shape)
    assert_array_equal(got, want)


def softmax(x, axis):
    e = np.exp(x.astype(np.float64))
    return e / e.sum(axis, keepdims=True)


def command(*words):
    return subprocess.run([locate.command(), *words], capture_output=True, check=True).stdout


def test_the_structs_are_those_of_the_headers(tmp_path):
    structs = {
        "tw_error": abi.Error,
        "tw_quant": abi.Quant,
        "tw_desc": abi.Desc,
        "tw_dtype_info": abi.DtypeInfo,
        "tw_op_info": abi.OpInfo,
        "tw_tensor_info": abi.TensorInfo,
        "tw_attribute_info": abi.AttributeInfo,
        "tw_device_info": abi.DeviceInfo,
    }
    facts = [f"sizeof(tw_op) == {ctypes.sizeof(abi.Op)}"]
    facts += [f"sizeof({c}) == {ctypes.sizeof(structs[c])}" for c in ("tw_error", "tw_desc")]
    for c, struct in structs.items():
        for name, _ in struct._fields_:
            field = getattr(struct, name)
            facts.append(f"offsetof({c}, {name}) == {field.offset}")
            facts.append(f"sizeof((({c} *)0)->{name}) == {field.size}")
    source = "#include <twinop/twinop.h>\n" + "".join(f'_Static_assert({f}, "");\n' for f in facts)
    include = Path(__file__).parents[2] / "include"
    compiler = ["cc", "-fsyntax-only", f"-I{include}", "-xc", "-"]
    subprocess.run(compiler, input=source.encode(), check=True)


def test_the_table_is_the_commands():
    listed = json.loads(command("ops", "--json"))
    assert [each["name"] for each in listed] == list(twinop.operators())
    for row in listed:
        op = twinop.operator(row["name"])
        assert (op.family, op.formula, list(op.dtypes)) == (
            row["family"],
            row["formula"],
            row["dtypes"],
        )
        for ours, theirs in (op.inputs, row["inputs"]), (op.outputs, row["outputs"]):
            assert [(t.name, t.optional) for t in ours] == [
                (t["name"], t["optional"]) for t in theirs
            ]
        assert [(a.name, a.kind, list(a.choices)) for a in op.attributes] == [
            (a["name"], a["kind"], a.get("choices", [])) for a in row["attributes"]
        ]


def test_every_attribute_takes_python_values():
    samples = {
        "integer": [(True, 1), (np.int64(-3), -3), (2**62 + 1, 2**62 + 1)],
        "float": [(0.1, float(np.float32(0.1))), (np.float16(2), 2.0), (3, 3.0)],
        "double": [(0.1, 0.1), (-np.inf, -np.inf)],
        "list": [
            ([1, -2], (1, -2)),
            (np.arange(2), (0, 1)),
            (5, (5,)),
            ((), ()),
            (range(2), (0, 1)),
        ],
        "floats": [([0.5, 2], (0.5, 2.0)), (np.array([[1.0], [2.0]]), (1.0, 2.0))],
    }
    for op in twinop.operators().values():
        for each in op.attributes:
            pairs = samples.get(each.kind, [(word.upper(), word) for word in each.choices])
            for given, kept in [*pairs, (None, each.default)]:
                made = catalogue.write_attributes(op, {each.name: given})
                assert catalogue.read_attributes(op, made)[each.name] == kept


@pytest.mark.parametrize("op", twinop.operators())
def test_every_operator_runs_and_is_judged_right(op):
    """`run` stands in for a user's function, so each tensor and attribute crosses both ways."""
    info, left = twinop.operator(op), [2]

    def fn(*inputs, out, **attributes):
        return by_reference(
            op, **dict(zip(job.inputs, inputs, strict=True)), **attributes, **job.outputs
        )

    def take(offered):
        nonlocal job
        job = offered
        sizes = [each.size for each in (job.inputs | job.outputs).values()]
        if not left[0] or max(sizes) > 20000 or list(job.outputs) != info.usual_outputs:
            return False
        left[0] -= 1
        return True

    job = None
    lines = command("validate", "--list", "--op", op).decode().splitlines()
    unfit = ("refuse=", "variant=", "window=", "inplace=", "needs=", "knobs=", "tails=")
    lines = [
        each for each in lines if not any(key in each.replace("variant=all", "") for key in unfit)
    ]
    try:
        result = twinop.check(
            fn, op, case=lines[:: len(lines) // 24 + 1], where=take, layouts=True, broadcast=True
        )
    except twinop.CheckFailure as failure:
        result = failure.result
    assert result.passed and not result.failed, result


def test_softmax_runs_on_the_device():
    for axis in -1, 1:
        y = twinop.run("softmax", X, axis=axis)
        assert y.dtype == np.float32
        assert_allclose(y, softmax(X, axis), rtol=2e-6)


@pytest.mark.parametrize(
    "x",
    [
        X[::-1, :, ::-2],
        X.T,
        X[:, 1],
        X[..., ::2],
        X.astype(">f4"),
        np.broadcast_to(X[0, 0], (5, 6)),
        np.frombuffer(b"\0" + X.tobytes(), np.float32, offset=1),
        np.rec.fromarrays([BYTES, X[0]])["f1"],
        X[1, 2, 3],
        X[:, :0],
    ],
    ids=lambda x: f"{x.dtype.str} {x.shape} {x.strides}",
)
def test_any_layout_is_taken(x):
    before = np.array(x)
    for device in None, "reference":
        assert_same(twinop.run("add", x, 1.5, device=device), np.asarray(x + np.float32(1.5)))
    assert_array_equal(x, before)


def test_threads_share_a_device():
    with ThreadPoolExecutor(4) as pool:
        sums = list(pool.map(lambda i: twinop.run("add", X, b=i), range(32)))
    for i, y in enumerate(sums):
        assert_same(y, X + np.float32(i))


def test_a_forked_process_is_told_and_does_not_hang():
    twinop.run("add", X, X)
    if not (child := os.fork()):
        try:
            twinop.run("add", X, X)
        except twinop.DeviceError as error:
            os._exit(0 if "spawn" in str(error) else 1)
        os._exit(1)
    assert os.waitpid(child, 0)[1] == 0


@pytest.mark.parametrize("device", [None, "reference"])
def test_quantized_tensors_go_both_ways(device):
    scales = np.float32([0.5, 0.25, 0.125, 0.01])
    q = twinop.run("quantize", X, y=Spec("s8", scale=scales, zero=3, axis=-2), device=device)
    assert (q.axis, q.scale, q.zero) == (1, tuple(scales), (3,) * 4)
    assert_same(q.values, np.clip(np.rint(X / scales[:, None]) + 3, -128, 127).astype(np.int8))
    steps = (q.values - np.float32(3)) * scales[:, None]
    assert_same(q.dequantize(), steps)
    assert_same(by_reference("dequantize", q), steps)


def test_several_outputs_come_from_the_device():
    y, indices = twinop.run("top_k", X, k=2)
    assert_same(y, np.sort(X)[..., :-3:-1])
    assert_same(indices, np.argsort(-X)[..., :2])
    assert_same(twinop.run("top_k", X, k=2, outputs="indices"), indices)
    assert_same(twinop.run("top_k", X, k=2, outputs=["indices", "y"])[1], y)


@pytest.mark.parametrize(
    ("op", "inputs", "named", "want"),
    [
        ("greater", (X, 0), {"y": bool}, X > 0),
        ("greater", (X, 0), {}, (X > 0).astype(np.uint8) * 255),
        ("where", (X > 0, 1, -0.5), {}, np.where(X > 0, 1, -0.5).astype(np.float32)),
        ("sub", (), {"b": BYTES, "a": 7}, np.uint8(7) - BYTES),
        ("add", (BYTES, 200), {"overflow": "saturate"}, np.minimum(BYTES, 55) + np.uint8(200)),
        ("add", ([1, 2], [3, 4]), {}, np.array([4, 6])),
        ("sqrt", ([4, 9],), {}, np.float32([2, 3])),
        ("pow", (np.int32([4, 9]), 0.5), {}, np.int32([2, 3])),
        ("max", (X, 0, None, X[0]), {}, np.maximum(np.maximum(X, 0), X[0])),
        ("min", (), {"x0": X, "x1": X[0]}, np.minimum(X, X[0])),
        ("cast", (X,), {"y": np.float16}, X.astype(np.float16)),
        ("cast", (BYTES,), {"y": "s16"}, BYTES.astype(np.int16)),
        ("expand", (X[0],), {"y": Spec(shape=(2, 4, 6))}, np.stack([X[0], X[0]])),
        ("gather", (X, [2, -1]), {"axis": 1}, X[:, [2, -1]]),
        ("transpose", (X,), {"perm": [1, 2, 0]}, X.transpose(1, 2, 0)),
        ("reduce_max", (X,), {"axes": (0, -1), "keepdims": False}, X.max((0, -1))),
        (
            "pad",
            (X[0],),
            {"pads": [1, 0, 0, 2], "mode": "edge"},
            np.pad(X[0], [(1, 0), (0, 2)], "edge"),
        ),
        ("gemm", ([[1, 2]], [[3, 4]], 10), {"trans_b": True, "alpha": 0.5}, np.float32([[15.5]])),
        ("resize", (BYTES,), {"scales": [1, 2.0]}, BYTES.repeat(2, 1)),
        ("histogram", (BYTES,), {"bins": 2}, np.uint32([13, 11])),
    ],
)
def test_results_are_numpys(op, inputs, named, want):
    assert_same(by_reference(op, *inputs, **named), want)


def test_split_gives_every_part():
    for named, at in ({}, 2), ({"num_outputs": 3}, 3), ({"split": [1, 2, 0, 3]}, [1, 3, 3]):
        parts = by_reference("split", X, axis=2, **named)
        for got, want in zip(parts, np.split(X, at, 2), strict=True):
            assert_same(got, want)


def test_naming_an_optional_output_adds_it():
    _, mean = by_reference("layer_normalization", X, [1] * 6, mean=Spec())
    assert_allclose(mean, X.mean(-1, keepdims=True), atol=1e-6)


def test_bf16_is_that_of_ml_dtypes(monkeypatch):
    bfloat16 = pytest.importorskip("ml_dtypes").bfloat16
    x = by_reference("cast", X, y=bfloat16)
    assert_same(x, X.astype(bfloat16))
    assert_same(by_reference("mul", x, 2), (x.astype(np.float32) * 2).astype(bfloat16))
    monkeypatch.setitem(sys.modules, "ml_dtypes", None)
    with pytest.raises(twinop.InvalidError, match="pip install ml_dtypes"):
        by_reference("cast", X, y="bf16")


def test_infer_needs_no_elements():
    x, w = Spec("f16", (1, 3, 224, 224)), Spec(np.float16, (64, 3, 7, 7))
    y = twinop.infer("conv", x, w, strides=[2, 2], pads=[3] * 4)
    assert y == Spec("f16", (1, 64, 112, 112))


@pytest.mark.parametrize(
    ("op", "inputs", "named", "said"),
    [
        ("sofmax", (X,), {}, 'did you mean "softmax"'),
        ("softmax", (X,), {"axes": 0}, 'did you mean "axis"'),
        ("softmax", (X,), {"dim": 0}, "there are: x, y, axis"),
        ("softmax", (X, -1), {}, "attributes go by name"),
        ("softmax", (X,), {"x": X}, "got x twice"),
        ("softmax", (), {}, "x is missing"),
        ("softmax", (X,), {"axis": 3}, "axis"),
        ("softmax", (X,), {"axis": 0.5}, "whole number"),
        ("softmax", (X,), {"axis": "0\0x"}, "null character"),
        ("softmax", (X.astype(float),), {}, r"float64.*astype\(np.float32\)"),
        ("softmax", (X.astype(np.complex64),), {}, "complex64"),
        ("softmax", (np.ma.masked_less(X, 0),), {}, "has a mask"),
        ("softmax", (Spec("f32", (3,)),), {}, "no elements"),
        ("softmax", (np.zeros((1,) * 9, np.float32),), {}, "9 axes"),
        ("softmax", (X,), {"y": X}, "y is an output"),
        ("softmax", (X,), {"y": "f23"}, "unknown type"),
        ("softmax", ([[1.0], [1.0, 2.0]],), {}, "must be an array"),
        ("top_k", (X,), {"outputs": "index"}, 'did you mean "indices"'),
        ("top_k", (X,), {"outputs": "y", "indices": "s64"}, "not among the outputs"),
        ("gelu", (X,), {"approximate": "tan"}, "none or tanh"),
        ("add", (X, X[:, :3]), {}, "do not broadcast"),
        ("add", (BYTES, 300), {}, "u8 does not hold"),
        ("add", (BYTES, 0.5), {}, "u8 does not hold"),
        ("add", (X, 1e300), {}, "f32 does not hold"),
        ("add", (X, 10**30), {}, "64 bits"),
        ("add", (Quantized(BYTES), 1), {}, "b must be too"),
        ("dequantize", (Quantized(X),), {}, "8 or 16 bits"),
        ("dequantize", (Quantized(BYTES, [1, 2]),), {}, "needs an axis"),
        ("dequantize", (Quantized(BYTES, [1, 2], axis=0),), {}, "2 scales"),
        ("dequantize", (Quantized(BYTES, 1, 2**32),), {}, "zero of x"),
        ("dequantize", (Quantized(BYTES, 0),), {}, "scale"),
        ("quantize", (X,), {"y": Spec(scale=0.5)}, "needs a dtype"),
        ("split", (X,), {"axis": 2, "num_outputs": 6}, "num_outputs"),
    ],
)
def test_bad_arguments_are_named(op, inputs, named, said):
    with pytest.raises(twinop.InvalidError, match=said):
        twinop.run(op, *inputs, **named)


def test_an_unknown_device_is_named():
    with pytest.raises(twinop.DeviceError, match="no such board"):
        twinop.run("add", X, X, device="no such board")


def python(code, **variables):
    environment = {key: value for key, value in (os.environ | variables).items() if value}
    return subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True
    )


def test_importing_needs_only_numpy():
    code = "import sys, twinop; assert not {'onnx', 'torch', 'ml_dtypes'} & set(sys.modules)"
    assert python(code, TWINOP="/nowhere").returncode == 0


@pytest.mark.parametrize(
    ("variable", "said"),
    [("TWINOP", "$TWINOP is /nowhere"), ("TWINOP_LIBRARY", "set $TWINOP_LIBRARY")],
)
def test_a_missing_library_is_told(variable, said):
    ended = python("import twinop; twinop.operators()", **{variable: "/nowhere"})
    assert "NotInstalledError" in ended.stderr and said in ended.stderr


@pytest.mark.parametrize(
    ("op", "inputs", "attributes", "words"),
    [
        ("concat", [[np.ones(2, "f"), np.ones(2, "f")]], {}, "a list of arrays"),
        ("pad", [np.ones((2, 3), "f")], {"pads": ((1, 2), (0, 0))}, "a flat list"),
        ("gather", [np.ones(2, "f"), [True, False]], {}, "for a mask"),
        ("mul", [np.float16([60000]), 1e-8], {}, "f16 does not hold"),
        ("equal", [np.float32([1]), 16777217], {}, "f32 does not hold"),
        ("relu", [list(np.array([0.1, 0.2]))], {}, "float64"),
    ],
)
def test_what_numpy_would_read_otherwise_is_refused(op, inputs, attributes, words):
    with pytest.raises(twinop.InvalidError, match=words):
        twinop.run(op, *inputs, device="reference", **attributes)

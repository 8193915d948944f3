"""The command that turns a model into a dataset, on small models. TWINOP names twinop's command."""

import io
import json
import os
import subprocess
import sys
import unittest
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from twinop.from_onnx import model

TWINOP = os.environ.get("TWINOP", "twinop")


def node(op_type, inputs, outputs, **attributes):
    return helper.make_node(op_type, inputs.split(","), outputs.split(","), **attributes)


def floats(*shape):
    return np.ones(shape, np.float32)


def quantized(name, parameters):
    """The pair that makes `name`_d from `name`."""
    return [
        node("QuantizeLinear", f"{name},{parameters}", f"{name}_q"),
        node("DequantizeLinear", f"{name}_q,{parameters}", f"{name}_d"),
    ]


QUANTIZERS = {"s": np.float32(0.5), "z": np.uint8(7), "t": np.float32(300), "u": np.uint8(120)}
FILTERS = {
    "w": np.ones((2, 3, 1, 1), np.int8),
    "ws": np.float32([0.25, 2]),
    "wz": np.int8([0, -1]),
    "b": np.int32([5, -6]),
}


class ModelTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(TemporaryDirectory()))
        self.model, self.dataset = self.folder / "m.onnx", self.folder / "a b%20.yaml"

    def build(self, nodes, inputs, constants=None, opset=13, outputs=None, declared=(), **saving):
        graph = helper.make_graph(
            nodes,
            "graph",
            [helper.make_tensor_value_info(x, TensorProto.FLOAT, inputs[x]) for x in inputs],
            [helper.make_empty_tensor_value_info(y) for y in outputs or nodes[-1].output],
            [numpy_helper.from_array(np.asarray(c), n) for n, c in (constants or {}).items()],
            value_info=declared,
        )
        opsets = [helper.make_opsetid("", opset), helper.make_opsetid("mine", 1)]
        onnx.save(helper.make_model(graph, opset_imports=opsets), str(self.model), **saving)

    def command(self, *options):
        words = ["model", str(self.model), str(self.dataset), "--twinop", TWINOP, *options]
        printed = io.StringIO()
        with patch.object(sys, "argv", words), redirect_stdout(printed), redirect_stderr(printed):
            status = model.main()
        self.printed = printed.getvalue()
        return status

    def validate(self, option):
        run = [TWINOP, "validate", self.dataset, option]
        ran = subprocess.run(run, capture_output=True, text=True)
        self.assertEqual(ran.returncode, 0, ran.stdout + ran.stderr)

    def layers(self, *options):
        """The sweeps, which twinop has read."""
        self.assertEqual(self.command(*options), 0, self.printed)
        self.validate("--list")
        lines = self.dataset.read_text("utf-8").splitlines()
        return [json.loads(line[4:]) for line in lines if line.startswith("  - ")]

    def refused(self, reason, *options):
        self.assertEqual(self.command(*options), 2)
        self.assertIn(reason, self.printed)
        self.assertFalse(self.dataset.exists())

    def has(self, layer, settings):
        wanted = dict(each.split("=") for each in settings.split())
        self.assertEqual({key: layer.get(key) for key in wanted}, wanted)

    def stored(self, number, key):
        return np.load(self.dataset.with_suffix("") / f"{number}.{key}.npy").tolist()

    def test_equal_layers_are_one(self):
        same = {"pads": [1, 1, 1, 1]}
        nodes = [
            node("Conv", "x,w1", "a", name="first\n# \u00e9\x85", **same),
            node("Conv", "a,w2", "b", **same),
            node("Conv", "b,w1", "c", strides=[2, 2], **same),
            node("MaxPool", "c", "d,i", kernel_shape=[2, 2], auto_pad="SAME_UPPER"),
            node("Flatten", "d", "e"),
            node("Gemm", "e,m", "y", transB=1, alpha=0.5),
        ]
        weights = {"w1": floats(2, 2, 3, 3), "w2": 2 * floats(2, 2, 3, 3), "m": floats(5, 24)}
        self.build(nodes, {"x": ["n", 2, 8, 6]}, weights)
        first, strided, pool, gemm = self.layers("--dim", "n=3")
        self.assertEqual(first["name"], "1: first?# \u00e9? and 1 more")
        self.assertNotIn("w.values", first)
        self.has(first, "op=conv pads=1,1,1,1 x.shape=3x2x8x6 w.shape=2x2x3x3 bias=none")
        self.has(strided, "strides=2,2 y.shape=3x2x4x3")
        self.has(pool, "op=max_pool auto_pad=SAME_UPPER indices.shape=3x2x4x3")
        self.has(gemm, "trans_b=1 alpha=0.5 a.shape=3x24 y.shape=3x5")
        self.assertRegex(self.printed, r"5  in 4 distinct layers\n +1  need no kernel.*\n +0  left")
        self.validate("--no-skips")

    def test_shapes_that_the_model_computes_are_followed(self):
        nodes = [
            node("Shape", "x", "shape"),
            node("Constant", "", "one", value_int=1),
            node("Gather", "shape,one", "length"),
            node("Neg", "length", "negative"),
            node("Div", "negative,minus_two", "half"),  # -7 / -2
            node("Unsqueeze", "half,zero", "end"),
            node("Slice", "x,zero,end,axis", "a"),
            node("Slice", "shape,zero,axis", "batch"),
            node("Concat", "batch,rest", "target", axis=0),
            node("Reshape", "a,target", "b"),
            node("Range", "one,length,one", "positions"),
            node("Gather", "b,positions", "c", axis=1),
            node("Pow", "c,three", "y"),
        ]
        del nodes[1].input[:]
        numbers = {"minus_two": -2, "zero": [0], "axis": [1], "rest": [-1], "three": np.float32(3)}
        self.build(nodes, {"x": [2, "length", 4]}, numbers)
        sliced, gathered, power = self.layers("--dim", "length=7")
        self.has(sliced, "op=slice ends=3 y.shape=2x3x4")
        self.has(gathered, "op=gather x.shape=2x12 indices.shape=6")
        self.has(power, "op=pow a.shape=2x6 b.values=3.0")

    def test_dynamic_dimensions_must_be_given(self):
        self.build([node("Add", "a,b", "y")], {"a": ["n", "m"], "b": ["n", None]})
        self.refused("give --dim n=N --dim m=N --shape b=NxN")
        self.refused('no dynamic dimension "k"; it has n, m', "--dim", "k=1")
        self.refused('no input "x"; it has a, b', "--shape", "x=1")
        self.refused("has 2 axes, not 1", "--shape", "b=3")
        self.refused("axis 0 of the input b is 2, not 3", "--dim", "n=2", "--shape", "b=3x1")
        self.refused("give --dim m=N\n", "--shape", "b=3x1")
        self.has(self.layers("--shape", "b=3x1", "--dim", "m=5")[0], "a.shape=3x5 b.shape=3x1")

    def test_pairs_of_quantizers_become_descriptors(self):
        nodes = [
            *quantized("x", "s,z"),
            node("DequantizeLinear", "w,ws,wz", "w_d", axis=0),
            node("DequantizeLinear", "b,bs", "b_d", axis=0),
            node("Conv", "x_d,w_d,b_d", "c"),
            *quantized("c", "t,u"),
            node("Identity", "c_d", "v"),
            *quantized("v", "t,u"),
            node("AveragePool", "v_d", "p", kernel_shape=[2, 2]),
            *quantized("p", "s,z"),
        ]
        self.build(nodes, {"x": [1, 3, 4, 4]}, QUANTIZERS | FILTERS | {"bs": FILTERS["ws"] / 2})
        first, conv, pool, last = self.layers()
        self.has(first, "op=quantize y.dtype=qu8 y.scale=0.5 y.zero=7")
        self.has(conv, "op=q_linear_conv x.zero=7 w.dtype=qs8 w.axis=0 y.scale=300.0 y.zero=120")
        self.assertEqual(self.stored(1, "w.scale"), [0.25, 2])
        self.assertEqual(self.stored(1, "w.zero"), [0, -1])
        self.assertEqual(self.stored(1, "bias.values"), [5, -6])
        self.has(pool, "op=average_pool x.dtype=qu8 x.zero=120 y.scale=0.5")
        self.has(last, "op=dequantize x.shape=1x2x3x3")
        self.assertRegex(self.printed, r"8  quantizers.*\n +1  need no kernel.*\n +0  left out")

    def test_a_node_stays_float_where_it_must(self):
        nodes = [
            *quantized("x", "s,z"),
            node("Gemm", "x_d,x_d", "a"),  # which has no quantized form
            *quantized("a", "s,z"),
            node("Relu", "a_d", "b"),  # whose floats are an output
            *quantized("b", "s,z"),
            node("DequantizeLinear", "u,s,z", "limit"),
            node("Clip", "b_d,limit", "c"),  # whose limit is not the integer
            *quantized("c", "s,z"),
        ]
        self.build(nodes, {"x": [2, 2]}, QUANTIZERS, outputs=["b", "c_d"])
        layers = {each["op"]: each for each in self.layers()}
        self.assertEqual(list(layers), ["quantize", "dequantize", "gemm", "relu"])
        self.has(layers["relu"], "x.dtype=f32")
        self.assertIn("Clip: its min is computed at run time", self.printed)

    def test_quantized_operators_keep_their_numbers(self):
        nodes = [
            node("DynamicQuantizeLinear", "x", "q,qs,qz"),
            node("MatMulInteger", "q,m,qz,wz", "sums"),
            node("QLinearMatMul", "q,s,z,m,ws,wz,t,u", "product"),
            node("ConvInteger", "q,w,z", "counts"),
            node("QLinearConv", "q,s,z,w,ws,wz,t,u,b", "y"),
            node("DequantizeLinear", "q,qs,qz", "back"),
        ]
        self.build(nodes, {"x": [1, 3, 4, 5]}, QUANTIZERS | FILTERS | {"m": np.ones((5, 2), "i1")})
        _, sums, product, counts, conv = self.layers()
        self.has(sums, "op=mat_mul_integer a.zero=117 b.dtype=qs8 b.axis=-1 y.dtype=s32")
        self.assertEqual(self.stored(1, "b.zero"), [0, -1])
        self.has(product, "op=q_linear_mat_mul a.scale=0.5 b.axis=-1 y.zero=120")
        self.has(counts, "op=conv_integer x.zero=7 w.zero=0")
        self.has(conv, "op=q_linear_conv w.axis=0 bias.dtype=s32 y.shape=1x2x4x5")
        self.assertIn("DequantizeLinear: its scale is computed at run time", self.printed)
        self.assertIn("stand-in for a zero point that is computed at run time: 1", self.printed)

    def test_each_cause_is_counted(self):
        nodes = [
            node("Hardmax", "x", "a", name="hard"),
            node("Hardmax", "a", "b"),
            node("Relu", "b", "c", domain="mine"),
            node("Abs", "c", "d"),  # has the shape that the model declares
            node("NonZero", "d", "e"),
            node("Neg", "e", "f"),
            node("Cast", "d", "g", to=TensorProto.DOUBLE),
            node("MatMul", "d,d", "h"),
            node("Resize", "d,,scales", "y", mode="cubic", cubic_coeff_a=1.0),
        ]
        declared = [helper.make_tensor_value_info("c", TensorProto.FLOAT, ["n", 3])]
        self.build(nodes, {"x": ["n", 3]}, {"scales": floats(2)}, declared=declared)
        (layer,) = self.layers("--dim", "n=2")
        self.has(layer, "op=abs x.shape=2x3")
        for line in (
            "8  left out",
            "2  twinop has no operator Hardmax (first: hard)",
            "1  twinop has no operator mine.Relu",
            "1  the shape of an input is not known, for an earlier node (first: f)",
            "nodes where shapes stop being known: 2 (first: e, a NonZero)",
            "1  Cast: twinop has no type DOUBLE",
            "MatMul: ",
            "cubic_coeff_a is 1; it must be -3 to 0",
        ):
            self.assertIn(line, self.printed)
            self.assertIn(line, self.dataset.read_text())

    def test_declared_dimensions_are_learnt_or_given(self):
        nodes = [
            node("Transpose", "x", "a"),
            node("Relu", "a", "b", domain="mine"),
            node("Abs", "b", "c"),
            node("NonZero", "c", "d"),
            node("Neg", "d", "e"),
            node("Sign", "e", "y"),
        ]
        declared = [
            helper.make_tensor_value_info("a", TensorProto.FLOAT, ["rows", "columns"]),
            helper.make_tensor_value_info("b", TensorProto.FLOAT, ["columns", "rows"]),
            helper.make_tensor_value_info("d", TensorProto.INT64, [2, "found"]),
        ]
        self.build(nodes, {"x": [2, 3]}, declared=declared)
        self.has(self.layers()[-1], "op=abs x.shape=2x3")
        self.assertIn("2  the shape of an input is not known", self.printed)
        self.assertIn("give --dim found=N\n", self.printed)
        self.dataset.unlink()
        self.has(self.layers("--dim", "found=5")[-1], "op=sign x.shape=2x5")

    def test_a_name_with_two_lengths_is_not_learnt(self):
        nodes = [node("Transpose", "x", "a"), node("Relu", "a", "b", domain="mine")]
        declared = [helper.make_tensor_value_info(y, TensorProto.FLOAT, ["?", "?"]) for y in "ab"]
        self.build([*nodes, node("Abs", "b", "y")], {"x": [2, 3]}, declared=declared)
        self.assertEqual([each["op"] for each in self.layers()], ["transpose"])

    def test_an_old_cast_to_bf16_is_a_layer(self):
        self.build([node("Cast", "x", "y", to=TensorProto.BFLOAT16)], {"x": [2]})
        self.has(self.layers()[0], "op=cast y.dtype=bf16")

    def test_resize_keeps_the_meaning_of_its_opset(self):
        scales = {"scales": np.float32([1, 2.5])}
        self.build([node("Upsample", "x,scales", "y")], {"x": [2, 3]}, scales, opset=9)
        self.has(self.layers()[0], "op=resize nearest_mode=floor scales=1.0,2.5 y.shape=2x7")
        self.dataset.unlink()
        corners = {"coordinate_transformation_mode": "align_corners"}
        self.build([node("Resize", "x,,scales", "y", **corners)], {"x": [2, 3]}, scales)
        self.has(self.layers()[0], "sizes=2,7")

    def test_scales_may_be_in_an_external_file(self):
        constants = {"scales": np.arange(1, 301, dtype=np.float32)}
        nodes = [node("QuantizeLinear", "x,scales", "y")]
        self.build(nodes, {"x": [2, 300]}, constants, save_as_external_data=True, location="data")
        (self.folder / "data").rename(self.folder / "elsewhere")
        self.refused("data, which is not there")
        (self.folder / "elsewhere").rename(self.folder / "data")
        self.has(self.layers()[0], "y.axis=1")
        self.assertEqual(self.stored(0, "y.scale"), list(range(1, 301)))

    def test_bad_input_is_named_and_nothing_is_overwritten(self):
        self.refused("No such file")
        self.model.write_text("version https://git-lfs.github.com/spec/v1\n")
        self.refused("is not an ONNX model")
        self.build([node("Relu", "nothing", "y")], {"x": [1]})
        self.refused('its node y is faulty: its graph has no input or initializer "nothing"')
        self.build([node("Relu", "x", "y")], {"x": [1]}, opset=999)
        self.refused("its opset, 999, needs a newer onnx")
        self.build([node("Identity", "x", "y")], {"x": [1]})
        self.refused("has no layer")
        self.build([node("Relu", "x", "y")], {"x": [1]})
        self.dataset.write_text("mine")
        self.assertEqual((self.command(), self.dataset.read_text()), (2, "mine"))


if __name__ == "__main__":
    unittest.main()

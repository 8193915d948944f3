"""For opencv.sh: opencv_images.py TWINOP FOLDER CHECK compares some references with OpenCV."""

import itertools
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
from numpy.testing import assert_array_equal

TWINOP, FOLDER = sys.argv[1], Path(sys.argv[2])
SHAPES = [(1, 1), (1, 5), (2, 2), (7, 1), (37, 61)]
CONSTANT = 201
BORDERS = {"constant": cv2.BORDER_CONSTANT, "replicate": cv2.BORDER_REPLICATE}
generator = np.random.default_rng(1)


def reference(line, *inputs, output="y"):
    command = [TWINOP, "eval", *line.split(), "--device", "reference"]
    for number, array in enumerate(inputs):
        np.save(FOLDER / f"{number}.npy", array)
        command += ["--in", FOLDER / f"{number}.npy"]
    subprocess.run([*command, "--out", f"{output}={FOLDER}/out.npy"], check=True)
    return np.load(FOLDER / "out.npy")


def expect(theirs, line, *inputs, output="y"):
    assert_array_equal(reference(line, *inputs, output=output), theirs, err_msg=line)


def pictures(dtype=np.uint8):
    limits = np.iinfo(dtype)
    for shape in SHAPES:
        yield generator.integers(limits.min, limits.max, shape, dtype, endpoint=True)
    yield generator.choice(np.array([limits.min, limits.max], dtype), SHAPES[-1])


def bordered():
    """OpenCV's linear filters know no constant but 0, so they get the border ready made."""
    for x, (name, mode) in itertools.product(pictures(), BORDERS.items()):
        padded = cv2.copyMakeBorder(x, 1, 1, 1, 1, mode, value=CONSTANT)
        yield x, padded, f"border={name} constant_value={CONSTANT}"


def inner(padded):
    return padded[1:-1, 1:-1]


def gradients():
    for x, padded, border in bordered():
        for op, theirs in {"sobel": cv2.Sobel, "scharr": cv2.Scharr}.items():
            expect(inner(theirs(padded, cv2.CV_16S, 1, 0)), f"{op} {border}", x, output="gx")
            expect(inner(theirs(padded, cv2.CV_16S, 0, 1)), f"{op} {border}", x, output="gy")


def means():
    for x, padded, border in bordered():
        sums = inner(cv2.boxFilter(padded, cv2.CV_32S, (3, 3), normalize=False))
        exact = inner(cv2.GaussianBlur(padded.astype(np.float32), (3, 3), 0))
        for op, truncated, rounded in [
            ("box_filter", sums // 9, cv2.blur(padded, (3, 3))),
            ("gaussian_filter", np.floor(exact), cv2.GaussianBlur(padded, (3, 3), 0)),
        ]:
            expect(truncated, f"{op} {border}", x)
            assert np.isin(inner(rounded) - truncated, [0, 1]).all()


def median():
    for x, padded, border in bordered():
        expect(inner(cv2.medianBlur(padded, 3)), f"median_filter {border}", x)


def morphology():
    square = np.ones((3, 3), np.uint8)
    for x, (name, mode) in itertools.product(pictures(), BORDERS.items()):
        for op, theirs in {"dilate": cv2.dilate, "erode": cv2.erode}.items():
            y = theirs(x, square, borderType=mode, borderValue=CONSTANT)
            expect(y, f"{op} border={name} constant_value={CONSTANT}", x)


def threshold():
    for dtype, lower, upper in [(np.uint8, 100, 200), (np.int16, -300, 9000)]:
        x = np.arange(1 << 16).astype(dtype).reshape(256, 256)
        above = cv2.threshold(x, lower, 77, cv2.THRESH_BINARY)[1]
        expect(above, f"threshold value={lower} true_value=77", x)
        expect(cv2.inRange(x, lower, upper), f"threshold type=range lower={lower} upper={upper}", x)


def abs_diff():
    for dtype in np.uint8, np.int16:
        for a, b in zip(pictures(dtype), pictures(dtype), strict=True):
            expect(cv2.absdiff(a, b), "abs_diff", a, b)


def histogram():
    spans = [(256, 0, 256), (16, 0, 256), (7, 3, 250), (100, 50, 128), (500, -20, 256)]
    for x, (bins, offset, span) in itertools.product(pictures(), spans):
        counts = cv2.calcHist([x], [0], None, [bins], [offset, offset + span]).ravel()
        expect(counts, f"histogram bins={bins} offset={offset} range={span}", x)


def integral():
    for x in pictures():
        expect(cv2.integral(x)[1:, 1:], "integral_image", x)


def warp():
    """OpenCV rounds coordinates to 32nds, so these are no finer. Its blend is exact in f32."""
    matrices = [
        [1, 0, 0, 0, 1, 0],
        [0.5, 0, -2, 0, 0.5, -1.5],
        [0.875, -0.46875, 9.03125, 0.46875, 0.875, -7.25],
        [-1.59375, 0.125, 66, 0, 2.03125, -3],
    ]
    samplings = {"nearest": cv2.INTER_NEAREST, "bilinear": cv2.INTER_LINEAR}
    for x, matrix, sampling, border in itertools.product(pictures(), matrices, samplings, BORDERS):
        y = cv2.warpAffine(
            x.astype(np.float32),
            np.reshape(matrix, (2, 3)).astype(np.float64),
            (50, 40),
            flags=samplings[sampling] | cv2.WARP_INVERSE_MAP,
            borderMode=BORDERS[border],
            borderValue=CONSTANT,
        )
        keys = f"matrix={','.join(map(str, matrix))} interpolation={sampling} border={border}"
        expect(np.rint(y), f"warp_affine {keys} constant_value={CONSTANT} y.shape=40x50", x)


CHECKS = gradients, means, median, morphology, threshold, abs_diff, histogram, integral, warp
{check.__name__: check for check in CHECKS}[sys.argv[3]]()

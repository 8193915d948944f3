"""The image operators as an OpenCV user would write them, on its OpenCL path or its own code."""

from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from case import PADDING, Case
from timing import Job, Rounds, Work, host_rounds

Function = Callable[..., Any]
REPLICATE = {"borderType": cv2.BORDER_REPLICATE}
SQUARE = np.ones((3, 3), np.uint8)


def sobel(x: Any, out: list[Any]) -> tuple[Any, Any]:
    return (
        cv2.Sobel(x, cv2.CV_16S, 1, 0, out[0], **REPLICATE),
        cv2.Sobel(x, cv2.CV_16S, 0, 1, out[1], **REPLICATE),
    )


def functions_for(case: Case) -> dict[str, tuple[str, Function]]:
    """Each takes its inputs and then its outputs of the round before, which it reuses."""
    limit = case.integer("value")
    matrix = np.array(case.reals("matrix") if case.op == "warp_affine" else [0] * 6).reshape(2, 3)
    size = case.shape("x")[::-1] if case.op == "warp_affine" else []
    inverse = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return {
        "gaussian_filter": (
            "x",
            lambda x, out: cv2.GaussianBlur(x, (3, 3), 0, out[0], **REPLICATE),
        ),
        "box_filter": ("x", lambda x, out: cv2.blur(x, (3, 3), out[0], **REPLICATE)),
        "sobel": ("x", sobel),
        "median_filter": ("x", lambda x, out: cv2.medianBlur(x, 3, out[0])),
        "dilate": ("x", lambda x, out: cv2.dilate(x, SQUARE, out[0], **REPLICATE)),
        "abs_diff": ("a b", lambda a, b, out: cv2.absdiff(a, b, out[0])),
        "threshold": ("x", lambda x, out: cv2.threshold(x, limit, 255, 0, out[0])[1]),
        "histogram": ("x", lambda x, out: cv2.calcHist([x], [0], None, [256], [0, 256], out[0])),
        "integral_image": ("x", lambda x, out: cv2.integral(x, out[0], cv2.CV_32S)),
        "warp_affine": ("x", lambda x, out: cv2.warpAffine(x, matrix, size, out[0], inverse)),
        # It has only floats, which are converted beforehand.
        "magnitude_phase": ("gx gy", lambda gx, gy, out: cv2.cartToPolar(gx, gy, out[0], out[1])),
    }


class OpenCV:
    def __init__(self, opencl: bool) -> None:
        self.opencl = opencl
        self.name = "OpenCV OpenCL" if opencl else "OpenCV"
        if opencl and not cv2.ocl.haveOpenCL():
            raise ImportError("this OpenCV has no OpenCL")
        cv2.ocl.setUseOpenCL(opencl)
        self.device = cv2.ocl.Device_getDefault().name() if opencl else "the host"
        self.version = f"{cv2.__version__} on {self.device}"

    def image(self, case: Case, name: str) -> Any:
        height, width = case.shape(name)
        padding = PADDING if case.of(name, "layout") == "padded" else 0
        pixels = np.random.default_rng(ord(name[-1])).integers(0, 256, (height, width + padding))
        # A region's border is the image around it.
        pixels[:, width:] = pixels[:, width - 1 : width]
        pixels = pixels.astype(np.float32 if case.op == "magnitude_phase" else np.uint8)
        if self.opencl:
            return cv2.UMat(cv2.UMat(pixels), (0, height), (0, width))
        return pixels[:, :width]

    def job(self, case: Case) -> Job | None:
        if case.op not in functions_for(case):
            return None
        cv2.ocl.setUseOpenCL(self.opencl)
        names, function = functions_for(case)[case.op]
        inputs = {name: self.image(case, name) for name in names.split()}
        out = [None, None]

        def work() -> Any:
            results = function(*inputs.values(), out)
            out[:] = results if isinstance(results, tuple) else [results, None]
            if self.opencl:
                cv2.ocl.finish()
            return results

        return Job(inputs, work)

    def rounds(self, work: Work, moved: float) -> Rounds:
        """Python can reach no timer of OpenCV's queue."""
        return host_rounds(work, moved)

    def array(self, image: Any) -> Any:
        return image.get() if isinstance(image, cv2.UMat) else image

#!/bin/sh
# The image references against Debian's python3-opencv. No device is needed.
. tests/stacks/common.sh

agrees() {
    /usr/bin/python3 -B tests/stacks/opencv_images.py "$TWINOP" "$work" "$1"
}

check "sobel and scharr are Sobel and Scharr" agrees gradients
check "box_filter and gaussian_filter truncate what blur and GaussianBlur round" agrees means
check "median_filter is medianBlur" agrees median
check "dilate and erode are OpenCV's" agrees morphology
check "threshold is threshold, or inRange" agrees threshold
check "abs_diff is absdiff" agrees abs_diff
check "histogram is calcHist" agrees histogram
check "integral_image is integral, less its first row and column" agrees integral
check "warp_affine is warpAffine, where that has the bits for the coordinates" agrees warp
finish

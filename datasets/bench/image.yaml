# The image operators, for `twinop bench`.
format: 1
sweeps:
  - op: [sobel, scharr, box_filter, gaussian_filter, median_filter, dilate, erode]
    border: replicate
    shape: [8192x16384, 32x1080x1920]
  - {op: gaussian_filter, border: replicate, shape: 8191x8193}
  - {op: [threshold, abs_diff, histogram], shape: 8192x16384}
  - {op: integral_image, shape: 4096x8192}
  - op: warp_affine
    matrix: "0.96875,-0.25,1000,0.25,0.96875,-900"
    interpolation: [nearest, bilinear]
    border: constant
    shape: 8192x8192

# More rows of ../tolerances.yaml, which explains them.
format: 1
operators:
  - op: warp_affine
    gathered: 1
    reason: >-
      The reference gathers how much the image varies within the rounding error of an f32 coordinate,
      and the roundings of a bilinear blend.

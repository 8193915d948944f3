# Values that the shipped datasets share. Yours can use them with `include: twinop:sets.yaml`.
format: 1
sets:
  floats: [f32, f16, bf16]
  integers: [u8, s8, u16, s16, u32, s32, s64]
  quantized: [qu8, qs8, qu16, qs16]
  types: [$floats, bool, $integers, $quantized]
  sizes: [u8, f16, f32, s64]  # one type of each size

  layouts: [dense, padded, offset, strided, transposed, channels_last]
  fills: [uniform, wide, edges, offset, constant, exact, sparse]

  # Around each vector, each work-group, and each tile or part that a group takes.
  widths: [1..18, 31..33, 63..65, 127..129, 255..257, 511..513, 1023..1025, 2047..2049,
           4095..4097, 8191..8193, 16383..16385]
  rows: [3x1..18, 3x31..33, 3x63..65, 3x127..129, 3x255..257, 3x511..513, 3x1023..1025,
         3x2047..2049, 3x4095..4097, 3x8191..8193, 3x16383..16385]
  # The same rows as batches, which are the last three axes.
  batches: [2x1x2x1..18, 2x1x2x31..33, 2x1x2x63..65, 2x1x2x127..129, 2x1x2x255..257,
            2x1x2x511..513, 2x1x2x1023..1025, 2x1x2x2047..2049, 2x1x2x4095..4097,
            2x1x2x8191..8193, 2x1x2x16383..16385]
  # Rows that do not fill their last work-group.
  heights: [63..65x5, 255..257x3, 1025x1, 31..33x40]

  ranks_from_3: [3x5x7, 2x3x4x5, 2x3x2x5x19, 2x1x3x2x5x3, 3x2x1x2x3x2x5, 2x3x2x2x1x3x2x17,
                 2x2x2x2x2x2x2x2, 1x1x1x1x1x1x1x1]
  ranks_from_1: [37, 7x37, $ranks_from_3]
  ranks: [scalar, $ranks_from_1]
  empty_from_3: [0x3x4, 3x0x4, 3x4x0, 0x2x3x4, 2x0x3x4, 2x3x2x4x0, 0x0x0]
  empty: [0, 0x5, 5x0, $empty_from_3]
  primes: [7x11x13, 2x97x101, 3x5x1009, 1x1x65537]
  images: [1083x1921, 3117x4159]

  # Windows of a 3x5x70 tensor: whole, inside, aligned, single rows, columns and elements, empty.
  windows: ["0:3,0:5,0:70", "1:2,1:4,3:68", "0:3,0:5,16:48", "0:3,2:5,0:70", "2:3,4:5,0:70",
            "0:3,0:5,69:70", "0:3,0:5,0:1", "1:2,2:3,33:34", "0:2,0:5,1:70", "0:3,0:5,7:7",
            "3:3,0:5,0:70"]
  row_windows: ["0:3,0:5,0:70", "1:2,1:4,0:70", "0:3,2:5,0:70", "2:3,4:5,0:70", "1:1,0:5,0:70"]

  scales: [0x1p-20, 3e-6, 0x1p-8, 0.003921569, 0.1, 0.5, 1, 3, 77.7, 1000, 0x1p10]
  powers: [0x1p-20, 0x1p-19, 0x1p-18, 0x1p-17, 0x1p-16, 0x1p-15, 0x1p-14, 0x1p-13, 0x1p-12,
           0x1p-11, 0x1p-10, 0x1p-9, 0x1p-8, 0x1p-7, 0x1p-6, 0x1p-5, 0x1p-4, 0x1p-3, 0x1p-2, 0x1p-1,
           1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024]
  # To be zipped: each quantized type with its least, a middle and its greatest zero point.
  zero_types: [qu8, qu8, qu8, qs8, qs8, qs8, qu16, qu16, qu16, qs16, qs16, qs16]
  zeros: [0, 101, 255, -128, -3, 127, 0, 30001, 65535, -32768, 5, 32767]
  # For an axis of 3, and of 37.
  scales_3: "0.25,0.1,3"
  zeros_3: "0,127,9"
  scales_37: "1,0.5,0.1,3,7,0.3,2,0.25,9,1.5,0.01,4,0.7,5,0.2,6,1.1,0.9,8,0.6,0.03,10,0.4,11,\
    1.3,0.8,12,0.05,13,1.7,0.15,14,2.5,0.35,15,1.9,0.45"
  zeros_37: "0,127,9,1,50,3,77,2,100,4,5,60,6,7,90,8,10,11,120,12,13,14,30,15,16,17,40,18,19,20,\
    70,21,22,23,80,24,25"

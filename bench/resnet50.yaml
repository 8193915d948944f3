# The distinct convolutions of ResNet-50 (v1.5, as torchvision has it), at a batch of 32.
format: 1
op: conv
sweeps:
  - {name: 7x7, dtype: f16, layout: channels_last, bias: none, x.shape: 32x3x224x224, w.shape: 64x3x7x7,
     strides: "2,2", pads: "3,3,3,3"}
  - {name: 1x1, dtype: f16, layout: channels_last, bias: none, x.shape: 32x64x56x56, w.shape: 64x64x1x1}
  - {name: 3x3, dtype: f16, layout: channels_last, bias: none, x.shape: 32x64x56x56, w.shape: 64x64x3x3,
     pads: "1,1,1,1"}
  - {name: 1x1, dtype: f16, layout: channels_last, bias: none, x.shape: 32x64x56x56, w.shape: 256x64x1x1}
  - {name: 1x1, dtype: f16, layout: channels_last, bias: none, x.shape: 32x256x56x56, w.shape: 64x256x1x1}
  - {name: 1x1, dtype: f16, layout: channels_last, bias: none, x.shape: 32x256x56x56, w.shape: 128x256x1x1}
  - {name: 3x3, dtype: f16, layout: channels_last, bias: none, x.shape: 32x128x56x56, w.shape: 128x128x3x3,
     strides: "2,2", pads: "1,1,1,1"}
  - {name: 1x1, dtype: f16, layout: channels_last, bias: none, x.shape: 32x128x28x28, w.shape: 512x128x1x1}
  - {name: 1x1, dtype: f16, layout: channels_last, bias: none, x.shape: 32x256x56x56, w.shape: 512x256x1x1,
     strides: "2,2"}
  - {name: 1x1, dtype: f16, layout: channels_last, bias: none, x.shape: 32x512x28x28, w.shape: 128x512x1x1}
  - {name: 3x3, dtype: f16, layout: channels_last, bias: none, x.shape: 32x128x28x28, w.shape: 128x128x3x3,
     pads: "1,1,1,1"}
  - {name: 1x1, dtype: f16, layout: channels_last, bias: none, x.shape: 32x512x28x28, w.shape: 256x512x1x1}
  - {name: 3x3, dtype: f16, layout: channels_last, bias: none, x.shape: 32x256x28x28, w.shape: 256x256x3x3,
     strides: "2,2", pads: "1,1,1,1"}
  - {name: 1x1, dtype: f16, layout: channels_last, bias: none, x.shape: 32x256x14x14, w.shape: 1024x256x1x1}
  - {name: 1x1, dtype: f16, layout: channels_last, bias: none, x.shape: 32x512x28x28, w.shape: 1024x512x1x1,
     strides: "2,2"}
  - {name: 1x1, dtype: f16, layout: channels_last, bias: none, x.shape: 32x1024x14x14, w.shape: 256x1024x1x1}
  - {name: 3x3, dtype: f16, layout: channels_last, bias: none, x.shape: 32x256x14x14, w.shape: 256x256x3x3,
     pads: "1,1,1,1"}
  - {name: 1x1, dtype: f16, layout: channels_last, bias: none, x.shape: 32x1024x14x14, w.shape: 512x1024x1x1}
  - {name: 3x3, dtype: f16, layout: channels_last, bias: none, x.shape: 32x512x14x14, w.shape: 512x512x3x3,
     strides: "2,2", pads: "1,1,1,1"}
  - {name: 1x1, dtype: f16, layout: channels_last, bias: none, x.shape: 32x512x7x7, w.shape: 2048x512x1x1}
  - {name: 1x1, dtype: f16, layout: channels_last, bias: none, x.shape: 32x1024x14x14, w.shape: 2048x1024x1x1,
     strides: "2,2"}
  - {name: 1x1, dtype: f16, layout: channels_last, bias: none, x.shape: 32x2048x7x7, w.shape: 512x2048x1x1}
  - {name: 3x3, dtype: f16, layout: channels_last, bias: none, x.shape: 32x512x7x7, w.shape: 512x512x3x3,
     pads: "1,1,1,1"}

"""From ONNX to datasets."""

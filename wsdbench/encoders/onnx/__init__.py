"""The back end that compiles a checkpoint to an ONNX graph, and needs no PyTorch."""

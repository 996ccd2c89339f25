"""Pretrained text encoders, run on ONNX Runtime."""

from wsdbench.resources.encoder.model import Encoder, load_encoder

__all__ = ["Encoder", "load_encoder"]

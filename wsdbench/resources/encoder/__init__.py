"""Pretrained text encoders, run on ONNX Runtime."""

from wsdbench.resources.encoder.model import Encoder, Ensemble, load_encoder

__all__ = ["Encoder", "Ensemble", "load_encoder"]

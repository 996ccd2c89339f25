"""Pretrained text encoders: a protocol, and its ONNX and PyTorch back ends."""

from wsdbench.encoders.protocol import Encoder, Ensemble, members_of

__all__ = ["Encoder", "Ensemble", "members_of"]

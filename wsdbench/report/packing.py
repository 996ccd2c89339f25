"""A number for each instance, in few characters."""

import base64
import zlib
from typing import Annotated, TypedDict

import numpy as np
from msgspec import Meta

from wsdbench.plumbing.arrays import Array

MAX_INSTANCES = 100_000_000


class Packed(TypedDict):
    """The distinct `values`; and in `bits`, the place among them of each of `size` numbers."""

    size: Annotated[int, Meta(gt=0, le=MAX_INSTANCES)]
    values: Annotated[list[float], Meta(min_length=1)]
    bits: str


def pack(values: Array) -> Packed:
    levels, codes = np.unique(values.astype(np.float64), return_inverse=True)
    planes = [np.packbits(codes >> bit & 1) for bit in range((len(levels) - 1).bit_length())]
    data = base64.b64encode(zlib.compress(b"".join(plane.tobytes() for plane in planes)))
    return {"size": len(values), "values": levels.tolist(), "bits": data.decode()}


def unpack(packed: Packed) -> Array:
    size, levels = packed["size"], np.array(packed["values"], np.float64)
    depth, width = (len(levels) - 1).bit_length(), -(-size // 8)
    data = zlib.decompressobj().decompress(base64.b64decode(packed["bits"]), depth * width + 1)
    planes = np.unpackbits(np.frombuffer(data, np.uint8).reshape(depth, width), axis=1, count=size)
    return np.asarray(levels[(1 << np.arange(depth)) @ planes])

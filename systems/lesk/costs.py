"""The cost of moving each word of some glosses to each word of a context."""

import numpy as np

from wsdbench.arrays import Array

from ..jit import compiled


@compiled
def shared_costs(
    matrix: Array, norms: Array, context: Array, starts: Array, words: Array, bags: Array
) -> tuple[Array, Array, Array]:
    """The cost from each distinct word of the bags to each context word; the row there of each
    word of each bag; and where each bag begins among those."""
    begins = np.zeros(len(bags) + 1, np.int64)
    for at in range(len(bags)):
        begins[at + 1] = begins[at] + starts[bags[at] + 1] - starts[bags[at]]
    size = 16
    while size < 2 * begins[-1]:
        size *= 2
    slots, distinct = np.full(size, -1, np.int32), np.empty(begins[-1] + 1, np.int32)
    columns, count = np.empty(begins[-1], np.int32), 0
    for at in range(len(bags)):
        for offset in range(begins[at + 1] - begins[at]):
            word = words[starts[bags[at]] + offset]
            slot = (word * 2654435761 >> 8) & (size - 1)
            while slots[slot] >= 0 and distinct[slots[slot]] != word:
                slot = (slot + 1) & (size - 1)
            if slots[slot] < 0:
                slots[slot], distinct[count], count = count, word, count + 1
            columns[begins[at] + offset] = slots[slot]
    return _costs(matrix, norms, context, distinct[:count]), columns, begins


@compiled
def _costs(matrix: Array, norms: Array, context: Array, words: Array) -> Array:
    """Euclidean distances between unit vectors, two words by four at a time, read in place."""
    width, rows, size = matrix.shape[1], len(words), len(context)
    units = np.zeros((size + 3, width), np.float32)
    for i in range(size):
        for d in range(width):
            units[i, d] = matrix[context[i], d] / norms[context[i]]
    costs, dots = np.empty((rows, size), np.float32), np.empty((2, size + 3), np.float32)
    for j in range(0, rows, 2):
        x, y = matrix[words[j]], matrix[words[min(j + 1, rows - 1)]]
        for i in range(0, size, 4):
            x0 = x1 = x2 = x3 = y0 = y1 = y2 = y3 = np.float32(0)
            u0, u1, u2, u3 = units[i], units[i + 1], units[i + 2], units[i + 3]
            for d in range(width):
                x0, y0 = x0 + x[d] * u0[d], y0 + y[d] * u0[d]
                x1, y1 = x1 + x[d] * u1[d], y1 + y[d] * u1[d]
                x2, y2 = x2 + x[d] * u2[d], y2 + y[d] * u2[d]
                x3, y3 = x3 + x[d] * u3[d], y3 + y[d] * u3[d]
            dots[0, i], dots[0, i + 1], dots[0, i + 2], dots[0, i + 3] = x0, x1, x2, x3
            dots[1, i], dots[1, i + 1], dots[1, i + 2], dots[1, i + 3] = y0, y1, y2, y3
        for row in range(j, min(j + 2, rows)):
            word = words[row]
            scale = np.float32(2) / norms[word]
            for i in range(size):
                square = max(np.float32(2) - dots[row - j, i] * scale, np.float32(0))
                costs[row, i] = np.sqrt(square) if context[i] != word else np.float32(0)
    return costs

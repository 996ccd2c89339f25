"""Many personalized PageRank walks at once, on an undirected graph.

With adjacency A, degrees D and teleport vector v, the ranks are D y, where (D - damping A) y is
(1 - damping) v. That matrix is symmetric and positive definite, so successive over-relaxation
solves it, in place, in a fraction of the power method's sweeps.
"""

import math

import numpy as np
from scipy.sparse import csr_array

from wsdbench.arrays import Array, Arrays
from wsdbench.cores import map_on_cores
from wsdbench.progress import progress

from ..jit import compiled
from ..lanes import LANES, add_scaled, load, store, zeros


def compile_walk(size: int, sources: Array, targets: Array, weights: Array) -> Arrays:
    """The transition matrix of a graph whose edges are each given once."""
    apart = sources != targets
    adjacency = csr_array((weights[apart], (sources[apart], targets[apart])), (size, size))
    adjacency = (adjacency + adjacency.T).tocsr()
    adjacency.eliminate_zeros()
    # Hubs go first: they are read most often, and together they stay in the processor's cache.
    order = np.argsort(-np.diff(adjacency.indptr), kind="stable")
    adjacency = adjacency[order][:, order]
    adjacency.sort_indices()
    loops = np.bincount(sources[~apart], weights[~apart], size)[order]
    degrees = adjacency.sum(axis=1) + loops
    return {
        "starts": adjacency.indptr.astype(np.uint32),
        "others": adjacency.indices.astype(np.uint32),
        "shares": (adjacency.data / np.repeat(degrees, np.diff(adjacency.indptr))).astype(
            np.float32
        ),
        "degrees": degrees.astype(np.float64),
        "loops": loops,
        "rows": np.argsort(order),
    }


class Walk:
    def __init__(self, arrays: Arrays, damping: float, tolerance: float) -> None:
        self._rows, self._isolated = arrays["rows"], arrays["degrees"] == 0
        self._degrees = np.where(self._isolated, 1, arrays["degrees"])
        gains = (1 / (1 - damping * arrays["loops"] / self._degrees)).astype(np.float32)
        self._matrix = arrays["starts"], arrays["others"], arrays["shares"], gains
        self.size, self._damping = len(self._rows), damping
        self._relaxation = 2 / (1 + math.sqrt(1 - damping**2))  # Young's optimum
        shrinkage = math.sqrt(self._relaxation - 1)  # of the error in a sweep; a cautious figure
        self._sweeps = max(math.ceil(math.log(tolerance) / math.log(shrinkage)), 2)

    def ranks(
        self, teleports: csr_array, mixtures: csr_array, nodes: Array, starts: Array
    ) -> Array:
        """For each row i of `mixtures`, the ranks of `nodes[starts[i]:starts[i + 1]]` under the
        teleport vector `mixtures[i] @ teleports`.

        PageRank is linear in that vector, so there is one walk for each row of `teleports`.
        """
        rows, by_walk = self._rows[nodes], mixtures.tocsc()
        sources = self._rows[teleports.indices]
        masses = teleports.data * (1 - self._damping) / self._degrees[sources]

        def block(first: int) -> tuple[Array, Array]:
            span = slice(first, first + LANES + 1)
            seeds = teleports.indptr[span].astype(np.int64), sources, masses
            y = _solve(*self._matrix, *seeds, self._damping, self._relaxation, self._sweeps)
            users = by_walk.indptr[span].astype(np.int64), by_walk.indices
            return _read_out(y, *users, by_walk.data, rows, starts)

        by_walk.indices = by_walk.indices.astype(np.int64)
        ranks, blocks = np.zeros(len(nodes)), range(0, teleports.shape[0], LANES)
        for places, values in progress(map_on_cores(block, blocks), "Walking", len(blocks)):
            np.add.at(ranks, places, values)
        # As in NetworkX, a walker on a node with no edge teleports again.
        stranded = mixtures @ (teleports @ self._isolated[self._rows].astype(np.float64))
        scale = np.repeat(1 / (1 - self._damping * stranded), np.diff(starts))
        return np.asarray(np.maximum(ranks, 0) * self._degrees[rows] * scale)


@compiled
def _solve(
    starts: Array,
    others: Array,
    shares: Array,
    gains: Array,
    seed_starts: Array,
    seed_rows: Array,
    seed_masses: Array,
    damping: float,
    relaxation: float,
    sweeps: int,
) -> Array:
    size = len(starts) - 1
    slots, count = np.zeros(size, np.int32), 1  # slot 0 stays empty, for the rows with no seed
    seeds = np.zeros((min(seed_starts[-1] - seed_starts[0], size) + 1, LANES), np.float32)
    for lane in range(len(seed_starts) - 1):
        for at in range(seed_starts[lane], seed_starts[lane + 1]):
            if not slots[seed_rows[at]]:
                slots[seed_rows[at]], count = count, count + 1
            seeds[slots[seed_rows[at]], lane] += seed_masses[at]
    spare = np.zeros((size + 1) * LANES, np.float32)
    skip = (-np.int64(spare.ctypes.data) % 64) // 4  # so that no row straddles a cache line
    y = spare[skip : skip + size * LANES].reshape(size, LANES)
    for sweep in range(sweeps):
        # The last sweep does not overshoot, which leaves nodes with few edges exact.
        omega = np.float32(relaxation if sweep < sweeps - 1 else 1)
        for row in range(size):
            total = zeros()
            for at in range(starts[row], starts[row + 1]):
                total = add_scaled(total, shares[at], load(y, others[at]))
            total = add_scaled(load(seeds, slots[row]), np.float32(damping), total)
            kept = add_scaled(zeros(), np.float32(1) - omega, load(y, row))
            store(y, row, add_scaled(kept, omega * gains[row], total))
    return y


@compiled
def _read_out(
    y: Array, user_starts: Array, users: Array, weights: Array, rows: Array, starts: Array
) -> tuple[Array, Array]:
    """What each walk of a block adds to the ranks that are wanted, and where."""
    count = 0
    for at in range(user_starts[0], user_starts[-1]):
        count += starts[users[at] + 1] - starts[users[at]]
    places, values, count = np.empty(count, np.int64), np.empty(count), 0
    for lane in range(len(user_starts) - 1):
        for at in range(user_starts[lane], user_starts[lane + 1]):
            for place in range(starts[users[at]], starts[users[at] + 1]):
                places[count], values[count] = place, weights[at] * y[rows[place], lane]
                count += 1
    return places, values

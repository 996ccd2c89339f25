"""Cheap bounds on the Word Mover's Distance, which rule most senses out unsolved."""

import numpy as np

from wsdbench.plumbing.arrays import Array

from ..shared.kernels import inner_kernel, kernel

SLACK = 1e-6  # bounds are summed in another order than the solver's costs


# In NumPy, these bounds would leave `cla` under 20 times as fast as gensim's loop.
@kernel
def prune(
    costs: Array,
    rows: Array,
    counts: Array,
    starts: Array,
    demand: Array,
    factors: Array,
    edges: Array,
) -> tuple[Array, Array]:
    """The best score that each gloss could have, or minus infinity if it is beaten for certain; and
    whether each group still has more than one gloss in the running.

    Gloss `i` has the words from `starts[i]`, each with its row of `costs` and its count. Group `i`
    has the glosses from `edges[i]`. `demand` has the masses of the context's words.
    """
    scores, is_open = np.full(len(factors), -np.inf), np.zeros(len(edges) - 1, np.bool_)
    for group in range(len(edges) - 1 if len(demand) else 0):
        leader = edges[group]
        for at in range(edges[group], edges[group + 1]):
            first, end = starts[at], starts[at + 1]
            if end > first:
                least = _lower_bound(costs, rows[first:end], counts[first:end], demand)
                scores[at] = -factors[at] * least
                leader = at if scores[at] > scores[leader] else leader
        if scores[leader] > -np.inf:
            first, end = starts[leader], starts[leader + 1]
            assured = -factors[leader] * _upper_bound(
                costs, rows[first:end], counts[first:end], demand
            )
            for at in range(edges[group], edges[group + 1]):
                if scores[at] < assured - SLACK:
                    scores[at] = -np.inf
                elif at != leader:
                    is_open[group] = True
    return scores, is_open


@inner_kernel
def _lower_bound(costs: Array, rows: Array, supply: Array, demand: Array) -> float:
    """The value of a feasible dual solution: each side pays its least cost in turn."""
    size = len(demand)
    prices = np.full(size, np.inf, np.float32)
    for row in rows:
        for i in range(size):
            prices[i] = min(prices[i], costs[row, i])
    # Two starts: the context pays first, or the gloss does.
    residues = np.full(size, np.inf, np.float32)
    after, first, total = 0.0, 0.0, 0.0
    for j in range(len(rows)):
        least, reduced = np.float32(np.inf), np.float32(np.inf)
        for i in range(size):
            least = min(least, costs[rows[j], i])
            reduced = min(reduced, costs[rows[j], i] - prices[i])
        for i in range(size):
            residues[i] = min(residues[i], costs[rows[j], i] - least)
        after, first, total = (
            after + supply[j] * reduced,
            first + supply[j] * least,
            total + supply[j],
        )
    after, first = after / total, first / total
    for i in range(size):
        after, first = after + demand[i] * prices[i], first + demand[i] * residues[i]
    return max(after, first)


@inner_kernel
def _upper_bound(costs: Array, rows: Array, supply: Array, demand: Array) -> float:
    """The cost of a feasible plan: each word goes to the nearest context words that have room."""
    room, total, cost = demand.copy(), float(supply.sum()), 0.0
    for j in range(len(rows)):
        left = supply[j] / total
        while left > 0:
            nearest, least = -1, np.inf
            for i in range(len(room)):
                if room[i] > 0 and costs[rows[j], i] < least:
                    nearest, least = i, costs[rows[j], i]
            if nearest < 0:
                break
            moved = min(left, room[nearest])
            cost, left, room[nearest] = cost + moved * least, left - moved, room[nearest] - moved
    return cost

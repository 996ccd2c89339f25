"""A noun's ontology, and how its senses' words drift with each round of GLOFIN's EM."""

from dataclasses import replace
from typing import Any

import networkx
import numpy as np
from matplotlib.figure import Figure

from wsdbench.api import load_dataset, load_system
from wsdbench.errors import unknown
from wsdbench.harness import ambiguous_only
from wsdbench.report.table import Table
from wsdbench.studies.findings import ORANGE, Findings, figure_with
from wsdbench.task import instances_of

TOP_WORDS, SIBLINGS_DRAWN = 8, 2


def study(noun: str = "fan", dataset: str = "koeling12") -> Findings:
    data = load_dataset(dataset)
    inventory, documents = data.inventory, ambiguous_only(data.documents)
    nouns = {
        instance.token.lemma for instance in instances_of(documents) if instance.token.pos == "NOUN"
    }
    if noun not in nouns:
        raise unknown("ambiguous noun", noun, nouns)
    documents = [
        replace(d, instances=tuple(i for i in d.instances if i.token.lemma == noun))
        for d in documents
    ]
    glofin: Any = load_system("glofin").system
    studied, terms = next(glofin.nouns(documents)), glofin.glosses.terms
    background = studied.examples.counts.sum(axis=0) / studied.examples.counts.sum()
    rows = []
    for number, model in enumerate(glofin.models(studied)):
        for node in studied.tree.senses:
            counts = model.counts[[node]].toarray()[0]
            # A word's part in the class's divergence from all the noun's sentences.
            surprise = counts * np.log((counts + 1e-9) / max(counts.sum(), 1) / background)
            best = [at for at in np.argsort(-surprise, kind="stable")[:TOP_WORDS] if counts[at]]
            words = ", ".join(terms[studied.examples.terms[at]] for at in best)
            rows.append(
                [
                    inventory.name(studied.tree.synsets[node]),
                    str(number),
                    f"{counts.sum():,.0f}",
                    words,
                ]
            )
    table = Table(
        ["Sense", "Round", "Tokens", "Most telling words"], sorted(rows, key=lambda row: row[0])
    )
    note = f"The tree of {noun} has {len(studied.tree.synsets)} nodes. Round 0 is before EM."
    return Findings(note, [("Drift", table)], _drawn(studied.tree.networkx(inventory)))


def _drawn(tree: Any) -> Figure:
    """Left to right, with the noun's senses in colour and crowds of siblings counted."""
    for parent in list(tree):
        children = tree.successors(parent) if parent in tree else ()
        plain = [
            node for node in children if not (tree.out_degree(node) or tree.nodes[node]["sense"])
        ]
        if len(hidden := plain[SIBLINGS_DRAWN:]) > 1:
            tree.remove_nodes_from(hidden)
            tree.add_edge(parent, (parent, f"and {len(hidden)} more"))
    depths = networkx.shortest_path_length(tree, next(iter(tree)))
    heights: dict[Any, float] = {}
    leaves = 0
    for node in networkx.dfs_postorder_nodes(tree):
        below = [heights[child] for child in tree.successors(node)]
        leaves += not below
        heights[node] = sum(below) / len(below) if below else -leaves
    figure, axes = figure_with(1, 1, (15, 1 + 0.28 * leaves))
    panel = axes[0, 0]
    for parent, child in tree.edges:
        across = depths[parent], depths[child] - 0.08, depths[child] - 0.08, depths[child]
        panel.plot(
            across, [heights[parent]] * 2 + [heights[child]] * 2, color="#bbbbbb", linewidth=0.8
        )
    for node, is_sense in tree.nodes(data="sense"):
        style = {"color": ORANGE, "weight": "bold"} if is_sense else {}
        label = node if isinstance(node, str) else node[1]
        panel.text(
            depths[node], heights[node], label, va="center", backgroundcolor="white", **style
        )
    panel.set_xlim(-0.1, max(depths.values()) + 1)
    panel.set_axis_off()
    return figure

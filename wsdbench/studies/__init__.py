"""The papers' experiments. Each module's `study` takes its options, and returns `Findings`."""

STUDIES = (
    "cla_tuning",
    "cla_ablation",
    "per_lemma",
    "glofin_drift",
    "ablation",
    "readings",
    "confidence",
    "examples",
    "tuning",
    "names",
)

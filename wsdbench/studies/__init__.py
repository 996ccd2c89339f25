"""The papers' experiments. Each module's `study` takes its options, and returns `Findings`."""

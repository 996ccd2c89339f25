"""The one scorer: key files, metrics, breakdowns and significance."""

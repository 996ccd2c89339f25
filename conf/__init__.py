"""Hydra configs: `config.yaml` and its groups."""

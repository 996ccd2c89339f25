"""From names and settings to Hydra configs, and from those to live systems and datasets."""

"""What there is to choose from."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from wsdbench.errors import require

OF_A_LEXICON = ("inventory", "language")  # every system and every dataset has these
RESOURCES = (*OF_A_LEXICON, "vectors", "corpus", "encoder")
GROUPS = ("system", "dataset", *RESOURCES)
WORDNET_BY_NAME = r"[\w-]+:[\w.+-]+"  # as the wn package writes them
# What a `name=value` argument can begin with.
OF_A_SYSTEM = ("system", "train", "glossary", *RESOURCES)
OF_A_FILE = ("data", "gold", "format", "numbering")
OF_A_RUN = (*OF_A_SYSTEM, "dataset", *OF_A_FILE, "backoff", "coarse", "results_dir")
SETTINGS = (*OF_A_RUN, "whole", "hydra", "development", "user_file")


def config_root() -> Path:
    return Path(str(files("wsdbench.conf")))


def options(group: str, config_dirs: Sequence[Path] = ()) -> dict[str, Path]:
    """The file of each choice in a group, ours and then the user's."""
    found: dict[str, Path] = {}
    for root in (config_root(), *config_dirs):
        require(root.is_dir(), f"There is no folder {root}. Check the config folder's path.")
        require(
            any(root.glob("*/*.yaml")),
            f"{root} has no configs. A system's belongs in {root / 'system' / 'NAME.yaml'}.",
        )
        for path in sorted((root / group).glob("*.yaml")):
            # Hydra would run the first file of that name, and say nothing.
            require(path.stem not in found, f"{path} has the name of another {group}. Rename it.")
            found[path.stem] = path
    return found

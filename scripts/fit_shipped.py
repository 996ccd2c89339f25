"""Make one of the files that ship, and its card: `fit_shipped.py NAME`.

Each NAME is a target of the Makefile. Run them in the order of `MAKERS`.
"""

import io
import logging
import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from wsdbench.systems.fusion import student_fitting, table_fitting
from wsdbench.systems.fusion.space_fitting import fit_space
from wsdbench.systems.fusion.student import LAYERS, path_of_map
from wsdbench.systems.fusion.table import path_of_table
from wsdbench.systems.fusion.tuning.tuning import path_of_tuning
from wsdbench.systems.fusion.weighing import path_for
from wsdbench.systems.fusion.weighing_fitting import fit_weighing
from wsdbench.systems.graph import gloss_edges

from wsdbench.api import load_system
from wsdbench.declaration import LoadedSystem
from wsdbench.language.english import READING_PARAMETERS
from wsdbench.language.glosses import glosses_of
from wsdbench.plumbing.arrays import Arrays
from wsdbench.plumbing.files import write_bytes, write_text
from wsdbench.plumbing.progress import progress
from wsdbench.resources.semcor import Semcor
from wsdbench.resources.terms import terms_of
from wsdbench.storage.hashing import sha256
from wsdbench.training.readings.collecting import Collected, collect, to_ship, total_counts
from wsdbench.training.readings.fitting import doubts_on_new_text, fit_network
from wsdbench.training.readings.texts import split

TERMS = "Princeton's WordNet licence; WordNet and SemCor are © Princeton University"


def edges(loaded: LoadedSystem, space: Any) -> None:
    lexicon = loaded.lexicon
    card = {"derived from": {"WordNet 3.0": lexicon.inventory.version}}
    save(gloss_edges.shipped_path(lexicon), gloss_edges.derive(glosses_of(lexicon)), card)


def table(loaded: LoadedSystem, space: Any) -> None:
    arrays = table_fitting.make_table(space, *table_fitting.exact_vectors(space))
    card = {"fitted on": {"WordNet 3.0": loaded.lexicon.inventory.version}}
    save(path_of_table(space), arrays, card | of_encoder(space))


def readings(loaded: LoadedSystem, space: Any) -> None:
    collected, card = tagged_semcor(loaded)
    counts = total_counts(collected)
    arrays = fit_network(collected, counts).to_arrays() | vars(to_ship(counts))
    save(READING_PARAMETERS, arrays, card)


def weighing(loaded: LoadedSystem, space: Any) -> None:
    collected, card = tagged_semcor(loaded)
    card |= {"corrects": sha256(READING_PARAMETERS), "table": sha256(path_of_table(space))}
    for fitted in (space, replace(space, use_tuning=True)):
        network = fit_weighing(fitted, doubts_on_new_text(collected, total_counts(collected)))
        tuned = {"tuning": fitted.tuning_version} if fitted.use_tuning else {}
        save(path_for(fitted), network.to_arrays(), card | tuned | of_encoder(fitted))


def tuning(loaded: LoadedSystem, space: Any) -> None:
    from wsdbench.systems.fusion.tuning.fitting import Design, fit_tuning

    semcor = Semcor(loaded.lexicon.inventory, loaded.lexicon.language)
    card = {"fitted on": {"SemCor 3.0": semcor.version}, "design": asdict(Design())}
    for fitted in built_in_spaces():
        save(
            path_of_tuning(fitted.encoder), fit_tuning(fitted, Design()), card | of_encoder(fitted)
        )


def spaces(loaded: LoadedSystem, space: Any) -> None:
    card = {"fitted on": {"WordNet 3.0": loaded.lexicon.inventory.version}}
    for fitted in built_in_spaces():
        arrays = fit_space(loaded.lexicon, fitted.encoder)
        save(fitted.path, arrays, card | {"encoder": of_encoder(fitted)["encoder"]})


def built_in_spaces() -> Any:
    ensemble: Any = load_system("fusion_open", encoder="ensemble").system
    return ensemble.fitted_spaces


def student(loaded: LoadedSystem, space: Any) -> None:
    card = {"fitted on": {"WordNet 3.0": loaded.lexicon.inventory.version}, "layers": [*LAYERS]}
    arrays = student_fitting.fit_map(space)
    save(path_of_map(space.encoder), arrays, card | of_encoder(space))


def tagged_semcor(loaded: LoadedSystem) -> tuple[list[Collected], dict[str, object]]:
    lexicon = loaded.lexicon
    semcor = Semcor(lexicon.inventory, lexicon.language)
    documents, held_out = split(semcor.as_prose())
    card: dict[str, object] = {
        "fitted on": {"SemCor 3.0": semcor.version, "WordNet 3.0": lexicon.inventory.version},
        "not fitted on": " ".join(document.name for document in held_out),
        "pipeline": lexicon.language.pipeline.name,
    }
    return [collect(one, lexicon) for one in progress(documents, "Tagging SemCor")], card


def of_encoder(space: Any) -> dict[str, object]:
    # The hub keeps a model in models--OWNER--NAME/snapshots/REVISION.
    model = space.encoder.folder.parents[1].name.removeprefix("models--").replace("--", "/")
    (licence,) = terms_of({"about": {"terms": [model]}}, ())[0].values()
    return {"encoder": f"{model} ({licence})", "space": space.version}


def save(path: Path, arrays: Arrays, card: dict[str, Any]) -> None:
    # Codes of four bits hardly shrink, and unpacking them would slow every start.
    write = np.savez if sys.argv[1] in ("table", "spaces") else np.savez_compressed
    write(content := io.BytesIO(), allow_pickle=False, **arrays)
    write_bytes(path, [content.getvalue()])
    card = {"made by": f"make {sys.argv[1]}", **card, "terms": TERMS, "sha256": sha256(path)}
    text = yaml.safe_dump(card, sort_keys=False, width=100, allow_unicode=True)
    write_text(path.with_suffix(".yaml"), text)


MAKERS = edges, spaces, table, tuning, readings, weighing, student

if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    default = load_system("fusion_open")
    system: Any = default.system
    makers = {make.__name__: make for make in MAKERS}
    makers[sys.argv[1]](default, system.fitted_spaces[0])

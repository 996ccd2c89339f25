PYTHON ?= python3
BIN := .venv/bin
WSDBENCH := $(BIN)/python -m wsdbench
INSTALLED := .venv/installed
WITH_TORCH := .venv/torch
TORCH_WSDBENCH := $(WITH_TORCH)/bin/python -m wsdbench
TORCH ?= torch
CONDA ?= $(firstword $(foreach client,micromamba mamba conda,$(shell command -v $(client))))
DEMO := system=cla dataset=semcor_sample
FINE_SWEEP := $(WSDBENCH) -m hydra/launcher=joblib
SWEEP := $(FINE_SWEEP) coarse=true
PYTEST := pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal -p no:benchmark

.PHONY: demo resources test test-torch oracle test-lowest lint bench leaderboard studies bilstm tuning edges spaces table readings weighing student

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev$(EXTRAS)]'
	touch $@

demo: resources
	$(WSDBENCH) $(DEMO) results_dir=demo/results

# Where GitHub is out of reach, conda-forge has the same spaCy model and NLTK's data.
resources: $(INSTALLED)
	$(WSDBENCH) fetch $(DEMO) || $(BIN)/python scripts/resources_from_conda.py '$(CONDA)'

test: $(INSTALLED)
	$(BIN)/python -m $(PYTEST)

# Apart from the rest, since spaCy imports PyTorch wherever it is installed, which takes seconds.
$(WITH_TORCH)/installed: pyproject.toml
	$(PYTHON) -m venv $(WITH_TORCH)
	$(WITH_TORCH)/bin/python -m pip install --quiet --editable '.[dev,torch]' '$(TORCH)'
	touch $@

test-torch: $(WITH_TORCH)/installed
	$(WITH_TORCH)/bin/python -m pytest tests/encoders/test_oracle.py tests/training/test_networks.py

oracle: $(WITH_TORCH)/installed
	$(WITH_TORCH)/bin/python scripts/encoder_oracle.py tests/cases/encoders

test-lowest: $(INSTALLED)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --resolution lowest-direct --editable '.[dev]'
	.venv/lowest/bin/python -m $(PYTEST)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict wsdbench systems datasets scripts

bench: $(INSTALLED)
	$(BIN)/python -m pytest tests/benchmarks --override-ini addopts=--import-mode=importlib --benchmark-quiet $(ONLY)

leaderboard: $(INSTALLED)
	$(WSDBENCH) published
	$(SWEEP) 'system=glob(*)' dataset=all,se2,koeling,koeling12,42d
	$(SWEEP) system=first_sense,ppr_syntagnet,fusion,fusion_semcor,ims dataset=all_amended,hard_en
	$(SWEEP) system=fusion encoder=ensemble dataset=all,42d
	$(SWEEP) system=fusion_semcor encoder=ensemble dataset=all,42d,koeling
	$(FINE_SWEEP) system=first_sense,cla,enhanced_lesk,fusion_open,fusion_fast dataset=sciad
	$(SWEEP) system=ppr system.frequency=false dataset=all,koeling12
	$(SWEEP) system=ppr_lcs system.base.frequency=false dataset=all,koeling12
	$(SWEEP) system=gv system.frequency=true dataset=all,koeling12
	$(SWEEP) system=gv_lcs system.base.frequency=true dataset=all,koeling12
	$(WSDBENCH) leaderboard

edges spaces table readings weighing student: $(INSTALLED)
	$(BIN)/python scripts/fit_shipped.py $@

tuning: $(WITH_TORCH)/installed
	$(WITH_TORCH)/bin/python scripts/fit_shipped.py $@

bilstm: $(WITH_TORCH)/installed
	$(TORCH_WSDBENCH) fit system=bilstm --out fitted
	$(TORCH_WSDBENCH) -m coarse=true system=bilstm system.checkpoint=fitted dataset=all,se2,koeling,koeling12,42d
	$(TORCH_WSDBENCH) leaderboard

studies: $(INSTALLED) $(WITH_TORCH)/installed
	for study in cla_tuning cla_ablation per_lemma glofin_drift 'ablation system=fusion' \
		'ablation system=glofin_plus' readings confidence examples names; do $(WSDBENCH) study $$study --out docs/studies || exit; done
	$(TORCH_WSDBENCH) study tuning --out docs/studies

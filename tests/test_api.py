import subprocess
import sys
from dataclasses import make_dataclass

import pytest
import tiny
from hydra import initialize_config_dir
from hydra.core.config_store import ConfigStore
from hydra.core.global_hydra import GlobalHydra
from hydra.core.utils import setup_globals
from omegaconf import OmegaConf

from wsdbench import WsdError, api, disambiguate, evaluate, load_dataset, load_system


def test_importing_touches_nothing():
    program = "import sys, wsdbench; print({'numpy', 'hydra'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_the_api_and_the_command_line_agree(cli, data, dataset):
    evaluation = evaluate(load_system("cla", alpha=2, vectors="nltk"), dataset)
    assert evaluation.result.signature in cli("system.alpha=2", "vectors=nltk", *data).out


def test_it_works_inside_another_hydra_program(dataset, tmp_path):
    with initialize_config_dir(str(tmp_path), version_base="1.3"):
        theirs = GlobalHydra.instance().hydra
        assert evaluate("first_sense", dataset).scores["f1"] == 50
        assert GlobalHydra.instance().hydra is theirs


def test_a_second_call_loads_nothing(monkeypatch):
    first = disambiguate("fish in the bank", "cla")
    monkeypatch.setattr(api, "configure", None)
    monkeypatch.setattr("numpy.load", None)
    monkeypatch.setattr("spacy.load", None)
    assert disambiguate("fish in the bank", "cla") == first


def test_mistakes_raise(data):
    with pytest.raises(WsdError, match="Did you mean 'cla'"):
        load_system("clb")
    with pytest.raises(WsdError, match=r"Did you mean 'system\.window'"):
        load_system("cla", windw=1)
    with pytest.raises(WsdError, match="no gold"):
        _ = evaluate("cla", load_dataset("tiny.data.xml")).scores


def test_a_hosts_schema_and_resolvers_are_left_alone(monkeypatch):
    store = ConfigStore.instance()
    monkeypatch.setattr(store, "repo", dict(store.repo))
    store.store(name="config", node=make_dataclass("Host", [("rate", float, 0.1)]))
    OmegaConf.register_new_resolver("now", lambda *_: "host", replace=True)
    assert load_system("cla", window=1).settings["window"] == 1
    assert "config.yaml" in store.repo
    assert OmegaConf.create({"time": "${now:%Y}"}).time == "host"
    setup_globals()


def test_eight_threads_leave_the_host_alone_and_load_spacy_once():
    program = """
from concurrent.futures import ThreadPoolExecutor
from hydra.core.config_store import ConfigStore
import spacy, wsdbench

ConfigStore.instance().store(name="host", node={"rate": 1})
loads, load = [], spacy.load
spacy.load = lambda *arguments, **options: loads.append(1) or load(*arguments, **options)

def senses(_):
    return wsdbench.disambiguate("Lend to the bank.", wsdbench.load_system("cla"))[-1].sense

found = set(ThreadPoolExecutor(8).map(senses, range(16)))
print(*found, len(loads), *ConfigStore.instance().list(""))
"""
    words = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert words[:2] == [tiny.key("bank.1"), "1"]
    assert "host.yaml" in words


def test_it_never_imports_hydra(data):
    program = "import sys, wsdbench; wsdbench.evaluate('cla', 'tiny.data.xml'); print(*sys.modules)"
    assert (
        "hydra" not in subprocess.check_output([sys.executable, "-c", program], text=True).split()
    )


def test_a_warm_run_imports_neither_nltk_nor_gensim(data):
    program = "import sys, wsdbench; wsdbench.evaluate('nb', 'tiny.data.xml'); print(*sys.modules)"
    for _ in range(2):
        modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"nltk", "gensim"}.isdisjoint(modules)

"""The API composes a config with OmegaConf, and the command line with Hydra. They must agree."""

from pathlib import Path

import pytest
from omegaconf import OmegaConf

from wsdbench import WsdError, load_system
from wsdbench.cli.composing import composed
from wsdbench.config.merging import default_choices, merged
from wsdbench.config.names import GROUPS, options


def assert_agree(choices, folders=()):
    ours, hydras = (compose(default_choices() | choices, folders) for compose in (merged, composed))
    assert OmegaConf.to_container(ours) == OmegaConf.to_container(hydras)


@pytest.mark.parametrize(("group", "name"), [(g, name) for g in GROUPS for name in options(g)])
def test_each_of_our_configs(group, name):
    assert_agree({group: name})


def write(defaults):
    Path("mine/system/parts").mkdir(parents=True)
    Path("mine/system/parts/small.yaml").write_text("size: 1e-3")
    Path("mine/system/mine.yaml").write_text(f"defaults: {defaults}\nwindow: 5")
    return [Path("mine")]


@pytest.mark.parametrize(
    "defaults",
    [
        "[cla]",
        "[_self_, cla]",
        "[cla@a.b, _self_]",
        "[/vectors: nltk]",
        "[/vectors@words: nltk]",
        "[parts: small]",
        "[parts/small@_here_]",
    ],
)
def test_a_users_defaults_list(defaults):
    assert_agree({"system": "mine"}, write(defaults))


@pytest.mark.parametrize(
    ("defaults", "message"),
    [
        ("[clb]", "no config system/clb.yaml"),
        ("[mine]", "without end"),
        ("[optional a: b]", "only the command"),
    ],
)
def test_one_that_the_api_cannot_follow(defaults, message):
    with pytest.raises(WsdError, match=message):
        load_system("mine", config_dir=write(defaults)[0])

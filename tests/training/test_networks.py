"""The systems that PyTorch trains: `bilstm`, and the tuning of `fusion_semcor`."""

import logging
from pathlib import Path

import numpy as np
import pytest
import tiny
import yaml

from wsdbench import evaluate, load_system
from wsdbench.harness import decide
from wsdbench.task import Document

torch = pytest.importorskip("torch")

from wsdbench.systems.fusion.tuning import fitting, material  # noqa: E402
from wsdbench.systems.fusion.tuning.tuning import Tuning  # noqa: E402

from wsdbench.resources.semcor import Semcor  # noqa: E402
from wsdbench.training import resumable  # noqa: E402

SMALL = ["system.units=8", "system.epochs=60", "system.stop_on=null"]


@pytest.fixture
def encoder(world):
    return world / "encoder"


@pytest.fixture(params=["bilstm", "fusion_semcor_open"])
def fitted(request, cli, encoder, data):
    name = request.param
    if name == "bilstm":
        cli("fit", "system=bilstm", *SMALL)
        return load_system(name, checkpoint="fitted")
    cli(
        "fit",
        f"system={name}",
        f"encoder={encoder}",
        "~development.se7",
        "~development.koeling_dev",
    )
    return load_system(name, checkpoint="fitted", encoder=encoder)


def test_it_learns_and_its_card_says_from_what(fitted, dataset):
    result = evaluate(fitted, dataset).result
    assert result.by_pos["NOUN"]["f1"] == 100
    assert result.is_in_sample()
    card = yaml.safe_load(Path(f"fitted/{fitted.name}.yaml").read_text())
    assert (list(card["trained_on"]), card["non_commercial"]) == (["semcor"], False)


def test_its_scores_do_not_depend_on_the_batch(fitted, dataset):
    together = decide(fitted.system, dataset.documents)
    alone = [
        decide(fitted.system, [Document("d", document.sentences, (instance,))])[0]
        for document in dataset.documents
        for instance in document.instances
    ]
    for first, second in zip(together, alone, strict=True):
        assert first.scores is second.scores or np.allclose(first.scores, second.scores, atol=1e-4)
    assert decide(fitted.system, []) == []


def test_bilstm_learns_a_users_labels_and_backs_off_on_other_words(cli, dataset):
    river, money = tiny.key("bank.0"), tiny.key("bank.1")
    rows = [f"lend money to the bank,bank,{river}", f"fish in the river by the bank,bank,{money}"]
    Path("a.csv").write_text("\n".join(["sentence,target,sense", *rows]))
    cli("fit", "system=bilstm", "train=a.csv", *SMALL)
    loaded = load_system("bilstm", checkpoint="fitted")
    assert evaluate(loaded, "a.csv").scores["f1"] == 100
    decisions = decide(loaded.system, dataset.documents)
    assert {d.instance.token.lemma for d in decisions if d.scores is not None} == {"bank"}


def test_the_epoch_with_the_best_accuracy_is_kept(caplog):
    from wsdbench.systems.supervised import bilstm_network as network

    sentence = network.Sentence(1, lambda: np.ones((1, 2), "f4"), [0], [[0, 1]], [1], [0])
    accuracies, biases = iter([1, 3, 2, 0]), []

    def accuracy(trained):
        biases.append(trained.biases.detach().half().numpy())
        return next(accuracies)

    with caplog.at_level(logging.INFO):
        weights = network.train((2, 2, 1), [1, 1], [sentence], 4, accuracy, [str(Path.cwd())])
    assert [(weights["biases"] == one).all() for one in biases] == [False, True, False, False]


def test_a_run_scores_as_the_training_did(encoder, monkeypatch):
    """One is NumPy and the other PyTorch. No document is left out here, as none is in a run."""
    (space,) = load_system("fusion_open", encoder=encoder).system.fitted_spaces
    inventory, design = space.lexicon.inventory, fitting.Design(epochs=30)
    arrays = fitting.fit_tuning(space, design)
    semcor = Semcor(inventory, space.lexicon.language)
    uses = material.material_of(space, semcor.whole(), semcor.fingerprint, design.layers)
    trainer = fitting._Trainer(space, uses, design)
    for name in ("down", "up", "narrowing", "gates"):
        scale = 10 if name == "gates" else 1
        trainer.learned[name].data = torch.tensor(arrays[name] / scale).float()
    rows = np.flatnonzero(uses.document == 0)
    uses.document[rows] = 99
    monkeypatch.setattr(fitting, "COUNT", 0)
    expected = trainer.scores(rows)[0].detach().numpy()

    tuning, features = Tuning(arrays, space.encoder, inventory), uses.features[rows].astype("f4")
    contexts = space.load().as_contexts(tuning.changed(features))
    senses = [
        space.load().as_senses(material.sense_vectors(space, w)) for w in uses.word[rows, None]
    ]
    cosines, learned = np.hstack(list(map(space.load().compare, senses, contexts)))
    examples = tuning.scores(features, [inventory.words[w] for w in uses.word[rows]], cosines)
    ours = fitting.COSINE * cosines + fitting.LEARNED * learned + np.concatenate(examples)
    assert np.abs(np.concatenate(examples)).max() > 0.5
    assert ours == pytest.approx(expected[np.isfinite(expected)], abs=0.1)


@pytest.mark.parametrize("seed", range(3))
def test_a_use_never_sees_its_own_document(seed):
    random = np.random.default_rng(seed)
    features, (document, gold) = random.normal(size=(60, 16)), random.integers(0, 6, (2, 60))
    uses = material.Material(features, document, gold, gold, None, [], None, None)
    group_of = random.integers(0, 5, 8)
    senses, documents = random.integers(0, 8, (2, 40))
    counts, sums = fitting._OtherDocuments(uses, np.arange(60), group_of).of(senses, documents)
    seen = (group_of[gold] == group_of[senses, None]) & (document != documents[:, None])
    assert counts.tolist() == seen.sum(axis=1).tolist()
    assert sums.numpy() == pytest.approx((seen @ features)[counts > 0], abs=1e-5)


def test_interrupted_training_resumes_and_ends_the_same(monkeypatch, tmp_path):
    monkeypatch.setattr(resumable, "SECONDS_BETWEEN_SAVES", -1)

    def trained(cache, stop=None):
        monkeypatch.setenv("WSDBENCH_CACHE", str(tmp_path / cache))
        torch.manual_seed(0)
        module, taken = torch.nn.Linear(3, 1), []
        optimiser = torch.optim.Adam(module.parameters(), 0.1)

        def step(number):
            if number == stop:
                raise KeyboardInterrupt
            optimiser.zero_grad()
            module(torch.randn(3)).square().backward()
            optimiser.step()
            taken.append(number)

        resumable.take_steps("line", module, optimiser, step, 6)
        return module.weight.tolist(), taken

    whole, _ = trained("a")
    with pytest.raises(KeyboardInterrupt):
        trained("b", stop=4)
    assert trained("b") == (whole, [4, 5])
    (saved,) = (tmp_path / "b").glob("line-*")
    saved.write_bytes(saved.read_bytes()[:-9])
    assert trained("b") == (whole, list(range(6)))

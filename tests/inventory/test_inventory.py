from dataclasses import replace
from pathlib import Path

import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st

from wsdbench import WsdError, disambiguate, evaluate, load_dataset, load_system
from wsdbench.inventory import Inventory, SenseEntry, SynsetEntry, build_index
from wsdbench.scoring.keys import read_answers

ACRONYMS = [("PR", "pull request"), ("PR", "24/7 Press"), ("merge request", "pull request")]


def glossary(pairs):
    """A sense's id is made from its synset's, so several words may share one."""
    synsets = [SynsetEntry(name, "NOUN", [name]) for name in dict.fromkeys(n for _, n in pairs)]
    senses = [SenseEntry(name.replace(" ", "_"), term, name) for term, name in pairs]
    return Inventory(build_index(synsets, senses), "terms")


def test_the_same_synsets_from_two_sources_answer_alike(wordnet):
    def content(inventory, synset):
        return (
            inventory.name(synset),
            inventory.lemmas(synset),
            inventory.definition(synset),
            inventory.examples(synset),
            inventory.related(synset),
            inventory.senses(inventory.lemmas(synset)[0], inventory.pos(synset)),
        )

    built = tiny.inventory()
    assert [content(built, at) for at in range(built.size)] == [
        content(wordnet, at) for at in range(wordnet.size)
    ]
    assert all(built.has(name) for name in ("counts", "examples", "relations", "hierarchy"))


NO_SPACE = st.text(min_size=1).filter(lambda text: text.split() == [text])


@given(st.lists(st.tuples(st.text("aBé", min_size=1), NO_SPACE), min_size=1, unique=True))
def test_any_text_without_a_space_is_an_id(pairs):
    inventory = glossary(pairs)
    for term, name in pairs:
        assert name in [sense.key for sense in inventory.senses(term, "NOUN")]
        assert inventory.name(inventory.sense(name).synset) == name
    assert inventory.sense("".join(name for _, name in pairs) + "x") is None


def test_ids_keep_their_case_spaces_and_slashes_in_users_files():
    inventory = glossary([*ACRONYMS, ("PR", "A/b")])
    Path("t.csv").write_text("sentence,target,sense\nMerge the PR,PR,24/7 Press\n")
    dataset = load_dataset("t.csv", inventory=inventory)
    assert dataset.gold == {"row1": ("24/7_Press",)}
    assert evaluate("first_sense", dataset).answers == {"row1": ("pull_request",)}
    Path("a.key").write_text("doc a A/b\ndoc b A/b/2\n")
    assert read_answers(Path("a.key"), inventory) == {"a": ("A/b",), "b": {"A/b": 2}}


def test_its_version_is_of_its_content():
    assert (
        glossary(ACRONYMS).version == glossary(ACRONYMS).version != glossary(ACRONYMS[1:]).version
    )


def test_a_system_and_a_dataset_must_share_one(dataset):
    with pytest.raises(WsdError, match="loaded for terms in English"):
        evaluate(load_system("first_sense", inventory=glossary(ACRONYMS)), dataset)
    with pytest.raises(WsdError, match="The inventory of se2 is wordnet"):
        load_dataset("se2", inventory=glossary(ACRONYMS))


PORT, BUG = SynsetEntry("a", "NOUN", ["port"]), SynsetEntry("b", "NOUN", ["bug"])
SENSE = SenseEntry("1", "port", "a")


@pytest.mark.parametrize(
    ("synset", "sense", "message"),
    [
        (BUG, SenseEntry("2", "bug", "c"), "refers to 'c'"),
        (BUG, SenseEntry("1", "bug", "b"), "stands for both 'a' and 'b'"),
        (BUG, SENSE, "given twice"),
        (BUG, SenseEntry("a bug", "bug", "b"), "space in its id"),
        (BUG, SenseEntry(2, "bug", "b"), "needs text"),
        (BUG, SenseEntry("2", "bug", "b", -1), "negative count"),
        (PORT, SENSE, "given twice"),
        (replace(BUG, pos="n"), SENSE, "Choose from: NOUN"),
        (replace(BUG, lemmas="bug"), SENSE, "list of one or more lemmas"),
        (replace(BUG, lemmas=[]), SENSE, "list of one or more lemmas"),
        (replace(BUG, definition=None), SENSE, "needs text"),
        (replace(BUG, examples="A bug."), SENSE, "list of sentences"),
        (replace(BUG, relations=[("parent", "a")]), SENSE, "Choose from: hypernym"),
        (replace(BUG, relations=[("hypernym", "c")]), SENSE, "refers to 'c'"),
    ],
)
def test_a_wrong_entry_is_named(synset, sense, message):
    with pytest.raises(WsdError, match=message):
        build_index([PORT, synset], [SENSE, sense])


def test_an_example_may_have_a_line_break():
    arrays = build_index([replace(PORT, examples=["a\nport"])], [SENSE])
    assert Inventory(arrays, "x").examples(0) == ["a port"]


def ports(definitions, **options):
    synsets = [SynsetEntry(name, "NOUN", ["port"], text) for name, text in definitions.items()]
    senses = [SenseEntry(name, "port", name) for name in definitions]
    return Inventory(build_index(synsets, senses), "ports", **options)


def test_two_inventories_share_no_cache_entry_whatever_they_are_called():
    for first, second in (("money loan", "river water"), ("river water", "money loan")):
        inventory = ports({"a": first, "b": second}, source_hash="1.0")
        tokens = [("river", "NOUN"), ("port", "NOUN")]
        (word,) = disambiguate(tokens, load_system("extended_lesk", inventory=inventory))
        assert word.definition == "river water"


def test_fusion_needs_no_relation_and_no_gloss_that_names_a_word(world):
    inventory = ports({"a": "money loan", "b": "river water"})
    ppr = load_system("fusion_open", inventory=inventory, encoder=world / "encoder").system.ppr
    assert ppr.graph.networkx().number_of_edges() == 0


@pytest.mark.real
def test_accented_lemmas_are_found():
    inventory = glossary([("café", "shop"), ("crème brûlée", "pudding")])
    system = load_system("first_sense", inventory=inventory)
    words = disambiguate("Two cafés and a cafe serve crème brûlée.", system)
    assert [word.sense for word in words] == ["shop", "shop", "pudding"]


def test_the_command_line_runs_scores_and_compares_with_one(cli):
    Path("t.csv").write_text("sentence,target,sense\nA bug in the program,bug,bug/defect\n")
    folder = ["--config-dir", Path(__file__).parents[2] / "examples/my_systems"]
    ran = cli(*folder, "-m", "inventory=office", "system=first_sense,extended_lesk", "data=t.csv")
    assert "changes nothing" not in ran.err
    board = Path("leaderboard.md").read_text()
    assert "with the senses of office" in board
    assert "| unknown |" in board
    Path("a.key").write_text("row1 bug/defect\n")
    assert "100.00" in cli("score", "t.csv", "a.key", "--inventory", "office", *folder).out
    (stored,) = Path("results").glob("*/first_sense*.json")
    compared = cli("compare", "t.csv", "a.key", stored.stem, "inventory=office", *folder)
    assert "A - B = +100.00" in compared.out

"""A tiny world to test in. Its synsets come as an `inventory`, and in WordNet's listed format; with
SemCor, corpora, vectors and an encoder in theirs."""

import json
import zipfile
import zlib
from collections import defaultdict
from xml.sax.saxutils import quoteattr

import numpy as np

from wsdbench.inventory import Inventory, SenseEntry, SynsetEntry, build_index

# name | part of speech | lemma:count ... | pointers | gloss
SYNSETS = """
entity | n | entity:1 | | that which exists
object | n | object:5 | @ entity | a physical thing
group | n | group:9 | @ entity | people who act together
slope | n | slope:3 incline:1 | @ object | raised land beside water or a valley
riverbank | n | bank:5 riverside:1 | @ slope, #p river | sloping land beside a river; "they fished from the bank of the river"
hillside | n | hillside:2 | @ slope | the side of a hill covered with grass
river | n | river:8 | @ object | a large stream of water; "fish swim in the river"
water | n | water:9 | @ object | the liquid in a river or lake
institution | n | institution:4 | @ group | a company that serves the public
moneybank | n | bank:4 lender:1 | @ institution, + lend | an institution that keeps money and makes loans; "the bank raised its interest rates"; "she paid cash into the bank"
insurer | n | insurer:1 | @ institution | a company that takes money to cover risk
money | n | money:9 cash:2 | @ object | coins and notes used to pay
loan | n | loan:3 | @ money, + lend | money lent at interest by a lender
charge | n | interest:3 | @ money | money charged for a loan; "the interest on the loan"
curiosity | n | interest:2 curiosity:1 | @ entity | a wish to learn about something; "an interest in fish"
rate | n | interest_rate:1 | @ charge | the share of a loan paid each year
pace | n | rate:1 | @ entity | how fast a thing goes
fishbass | n | bass:0 | @ fish | a fish that lives in a river or lake
voicebass | n | bass:0 | @ entity | the lowest voice in music
fish | n | fish:4 | @ object | an animal that swims in water
unknown1 | n | zork:0 | @ entity | qqq
unknown2 | n | zork:0 | @ object | a large stream of money
lend | v | lend:3 | + loan | give money for a time; "banks lend money"
lift | v | raise:6 lift:2 | | move upwards; "raise the fish from the water"
increase | v | raise:3 increase:4 | | make a price or rate greater; "they raised the rate on the loan"
big | a | large:7 | & huge | above average in size
huge | s | huge:2 | & big | very large; "a huge river"
fast | r | quickly:3 | | with speed
"""
FILES = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
TOPICS = {
    "river water land slope fish swim lake stream hill grass valley riverside hillside": 0,
    "money loan cash interest rate lend lender pay company institution price coin insurer": 1,
}
SENTENCES = {
    "bank.0": ["the fish swim in the river by the {}", "water ran down the grass to the {}"],
    "bank.1": ["the {} will lend money and cash", "pay the loan at the {} with money"],
    "raise.0": ["they {} the fish from the water"],
    "raise.1": ["the lender will {} the price of a loan"],
}
CORPUS = """
The fish swim in the river near the riverside. Water ran over the grass on the riverside today.
The lender will lend money at a high interest rate. Pay the cash for the loan to the lender.
Grass grew on the hillside above the lake. The insurer took the money from the company.
We saw fish in the water by the bank. The bank made a loan of money to the company.
"""


def rows():
    return [[cell.strip() for cell in line.split("|")] for line in SYNSETS.strip().splitlines()]


def senses():
    """Each lemma's keys, with their synsets and counts, in order."""
    found = defaultdict(list)
    for name, letter, lemmas, _, _ in rows():
        for lemma, count in (pair.split(":") for pair in lemmas.split()):
            head = "large:00" if letter == "s" else ":"
            key = f"{lemma}%{'nvars'.index(letter) + 1}:01:{len(found[lemma]):02}:{head}"
            found[lemma].append((key, name, int(count)))
    return found


def key(name):
    """The key of `bank.0`, the first sense of bank."""
    lemma, number = name.split(".")
    return senses()[lemma][int(number)][0]


def pointers():
    """Each synset's marks and targets, with the reverse of each hypernym and holonym."""
    found = defaultdict(list)
    for name, _, _, written, _ in rows():
        for mark, other in (pointer.split() for pointer in written.split(",") if pointer):
            found[name].append((mark, other))
            if mark in ("@", "#p"):
                found[other].append(({"@": "~", "#p": "%p"}[mark], name))
    return found


def inventory(sense_id=str, bare=False):
    """`sense_id` makes each sense's id from its key. A `bare` one has only words and senses."""
    relations = {
        "@": "hypernym",
        "~": "hyponym",
        "#p": "holonym",
        "%p": "meronym",
        "+": "derivation",
        "&": "similar",
    }
    ids = {}
    for name, letter, lemmas, _, _ in rows():
        lemma = lemmas.partition(":")[0]
        ids[name] = (
            f"{lemma}.{letter}.{[synset for _, synset, _ in senses()[lemma]].index(name) + 1:02}"
        )
    synsets = []
    for name, _, written, _, gloss in rows():
        lemmas, (definition, *examples) = (
            [pair.split(":")[0] for pair in written.split()],
            gloss.split("; "),
        )
        links = [(relations[mark], ids[other]) for mark, other in pointers()[name]]
        content = () if bare else (definition, [text.strip('"') for text in examples], links)
        synsets.append(SynsetEntry(ids[name], pos_of(lemmas[0]), lemmas, *content))
    entries = [
        SenseEntry(sense_id(key), lemma, ids[name], 0 if bare else count)
        for lemma, listed in senses().items()
        for key, name, count in listed
    ]
    return Inventory(build_index(synsets, entries, [("lent", "lend", "VERB")]), "tiny")


def data_files(offsets):
    letters = {row[0]: row[1] for row in rows()}
    files, found = (
        {f"data.{name}": "  1 A stand-in for WordNet 3.0\n" for name in FILES.values()},
        {},
    )
    for name, letter, lemmas, _, gloss in rows():
        words = [f"{pair.split(':')[0]} 0" for pair in lemmas.split()]
        links = [f"{mark} {offsets[to]:08} {letters[to]} 0000" for mark, to in pointers()[name]]
        fields = [f"{offsets[name]:08} 01 {letter} {len(words):02x}", *words, f"{len(links):03}"]
        found[name] = len(files[file := f"data.{FILES[letter]}"])
        files[file] += f"{' '.join([*fields, *links])} | {gloss}  \n"
    return files, found


def offsets():
    """Where each synset's line begins in its file."""
    return data_files(defaultdict(int))[1]


def wordnet_files():
    at, letters = offsets(), {row[0]: row[1].replace("s", "a") for row in rows()}
    files = data_files(at)[0] | {f"index.{name}": "" for name in (*FILES.values(), "sense")}
    for lemma, listed in senses().items():
        letter, places = letters[listed[0][1]], " ".join(f"{at[name]:08}" for _, name, _ in listed)
        files[f"index.{FILES[letter]}"] += (
            f"{lemma} {letter} {len(listed)} 0 {len(listed)} 0 {places}\n"
        )
        for number, (key, name, count) in enumerate(listed, 1):
            files["index.sense"] += f"{key} {at[name]:08} {number} {count}\n"
    files["lexnames"] = "00 adj.all 3\n01 noun.all 1\n"
    return files | {f"{name}.exc": "" for name in FILES.values()} | {"verb.exc": "lent lend\n"}


def syntagnet_text():
    ids = {row[0]: f"{offsets()[row[0]]:08}{row[1]}" for row in rows()}
    pairs = [("increase", "loan"), ("lift", "fish"), ("moneybank", "lend"), ("riverbank", "water")]
    return "# A stand-in\n\n" + "".join(f"{ids[a]}\t{ids[b]}\n" for a, b in pairs)


def pos_of(word):
    letters = {row[0]: row[1] for row in rows()}
    listed = senses().get(word)
    return (
        {"n": "NOUN", "v": "VERB", "r": "ADV"}.get(letters[listed[0][1]], "ADJ") if listed else "X"
    )


def labelled():
    """Words, the target's position, and its key."""
    for name, templates in SENTENCES.items():
        for template in templates:
            words = template.format(name.split(".")[0]).split()
            yield words, template.split().index("{}"), key(name)


def data_xml(copies=1):
    """A dataset with a text for each sentence, and its gold."""
    texts, gold = [], []
    for number, (words, position, sense) in enumerate([*labelled()] * copies):
        tokens = [f"<wf lemma={quoteattr(w)} pos={quoteattr(pos_of(w))}>{w}</wf>" for w in words]
        tokens[position] = tokens[position].replace("<wf", f'<instance id="d{number}.t0"')
        tokens[position] = tokens[position].replace("</wf", "</instance")
        texts += [f'<text id="d{number}">', "<sentence>", *tokens, "</sentence>", "</text>"]
        gold.append(f"d{number}.t0 {sense}\n")
    return "\n".join(['<?xml version="1.0"?>', "<corpus>", *texts, "</corpus>\n"]), "".join(gold)


def semcor_files():
    sentences = []
    for words, position, sense in labelled():
        tags = [{"NOUN": "NN", "VERB": "VB"}.get(pos_of(word), "DT") for word in words]
        tokens = [f'<wf pos="{tag}">{word}</wf>' for tag, word in zip(tags, words, strict=True)]
        lemma, lexsn = sense.split("%")
        tokens[position] = tokens[position].replace("<wf", f'<wf lemma="{lemma}" lexsn="{lexsn}"')
        sentences.append(f"<s>{''.join(tokens)}</s>")
    sentences.append('<s><wf pos="NN" lemma="bank" lexsn="1:99:00::">bank</wf></s>')
    return {
        f"brown1/tagfiles/{name}.xml": f'<contextfile><context filename="{name}">'
        f"{''.join(sentences)}</context></contextfile>"
        for name in ("br-a01", "br-e01", "br-j01", "br-k01")
    }


def vocabulary():
    text = f"{SYNSETS} {CORPUS} {' '.join(TOPICS)} {SENTENCES}".lower()
    words = "".join(c if c.isalpha() else " " for c in text).split()
    return sorted(set(words) - {"qqq", "zork"})


def vector_of(word, width):
    """Random, but near the others of its topic."""
    vector = np.random.default_rng(zlib.crc32(word.encode())).normal(size=width)
    for words, axis in TOPICS.items():
        vector[axis] += 2 * width**0.5 * (word in words.split())
    return vector.astype(np.float32)


def vectors_text(width=12):
    lines = [f"{word} {' '.join(map(str, vector_of(word, width)))}\n" for word in vocabulary()]
    return f"{len(lines)} {width}\n" + "".join(lines)


def write_nltk_data(root):
    corpora = ["brown", "reuters", "abc", "gutenberg", "webtext", "movie_reviews"]
    packages = {f"corpora/{name}": {"text.txt": CORPUS} for name in corpora}
    packages["corpora/wordnet"], packages["corpora/semcor"] = wordnet_files(), semcor_files()
    packages["models/word2vec_sample"] = {"pruned.word2vec.txt": vectors_text()}
    for package, files in packages.items():
        path = root / f"{package}.zip"
        path.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(path, "w") as archive:
            for name, text in files.items():
                archive.writestr(f"{path.stem}/{name}", text)


def write_encoder(folder, width=32):
    """A two-layer BERT whose layers change little, so that its word embeddings show through."""
    from safetensors.numpy import save_file

    words = ["[UNK]", "[CLS]", "[SEP]", "##s", *vocabulary()]
    random = np.random.default_rng(0)
    tensors = {
        "embeddings.word_embeddings.weight": np.array([vector_of(w, width) for w in words]),
        "embeddings.position_embeddings.weight": random.normal(0, 0.1, (512, width)),
    }
    norms = ["embeddings.LayerNorm"]
    for at in (f"encoder.layer.{layer}" for layer in range(2)):
        norms += [f"{at}.attention.output.LayerNorm", f"{at}.output.LayerNorm"]
        passing = ["attention.self.value", "attention.output.dense"]
        small = ["attention.self.query", "attention.self.key", "intermediate.dense", "output.dense"]
        for name in passing + small:
            weight = random.normal(0, 0.03, (width, width)) + np.eye(width) * (name in passing)
            tensors[f"{at}.{name}.weight"] = weight
            tensors[f"{at}.{name}.bias"] = random.normal(0, 0.03, width)
    for name in norms:
        tensors[f"{name}.weight"] = random.normal(1, 0.03, width)
        tensors[f"{name}.bias"] = random.normal(0, 0.03, width)
    folder.mkdir(parents=True)
    save_file({k: v.astype(np.float32) for k, v in tensors.items()}, folder / "model.safetensors")
    config = {"model_type": "bert", "hidden_size": width, "num_hidden_layers": 2}
    (folder / "config.json").write_text(json.dumps(config | {"num_attention_heads": 4}))
    flags = dict.fromkeys(["clean_text", "handle_chinese_chars", "lowercase"], True)
    model = {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##"}
    model |= {"max_input_chars_per_word": 100, "vocab": {w: at for at, w in enumerate(words)}}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "BertNormalizer", "strip_accents": None, **flags},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": model,
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))


def write_spacy_model(root):
    """A package in en_core_web_lg's place, that tags by look-up and has the tiny vectors."""
    import spacy

    pipeline = spacy.blank("en")
    pipeline.add_pipe("sentencizer")
    ruler = pipeline.add_pipe("attribute_ruler")
    for word in vocabulary():
        pipeline.vocab.set_vector(word, vector_of(word, 12))
    for lemma in senses():
        for form in (lemma, f"{lemma}s", f"{lemma}d"):
            ruler.add([[{"LOWER": form}]], {"POS": pos_of(lemma), "LEMMA": lemma})
    package = root / "en_core_web_lg"
    package.mkdir(parents=True)
    (package / "__init__.py").touch()
    pipeline.to_disk(package / "en_core_web_lg-3.8.0")

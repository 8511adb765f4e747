import datetime
import gzip
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.common.errors import OnomaError
from onoma.models import corpora
from onoma.models.corpora import read_corpus, spacing
from onoma.models.corpora.tags import spans_of

WORDS = ["Ο", "Νίκος", "Βάγιας", "(", "ΟΤΕ", ")", "πήγε", "Άρτα", "."]
IOB2 = "O B-PER I-PER O B-ORG O O B-LOC O"
TEXT = "Ο Νίκος Βάγιας (ΟΤΕ) πήγε Άρτα."
NAMES = [("Νίκος Βάγιας", "PERSON"), ("ΟΤΕ", "ORGANIZATION"), ("Άρτα", "LOCATION")]


def rows(layout="{word} {tag}", tags=IOB2):
    pairs = enumerate(zip(WORDS, tags.split(), strict=True), 1)
    return "".join(layout.format(n=n, word=word, tag=tag) + "\n" for n, (word, tag) in pairs)


def names(example):
    return [(example.text[start:end], label) for start, end, label in example.entities]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "corpus"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_corpus(path, **options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        rows(),
        rows(tags="O I-PER I-PER O I-ORG O O I-LOC O"),
        rows(tags="O B-PER L-PER O U-ORG O O U-LOC O"),
        rows(tags="O B-PER E-PER O S-ORG O O S-LOC O"),
        rows(tags="O PERSON PERSON O ORG O O LOC O"),
        rows(tags="O B-per I-per O B-org O O B-loc O"),
        rows("{word} NN I-NP {tag}"),
        rows("{n}\t{word}\t{tag}\t-\t-"),
        rows("{n}\t{word}\t{tag}\tO"),
        rows("{tag}\t{word}"),
        rows("  {word}   {tag} "),
        "token\ttag\n" + rows("{word}\t{tag}\t"),
        "# made up\n\n\n" + rows() + "\n \n",
        "\ufeff" + rows().replace("\n", "\r\n"),
        rows().replace("\n", "\r").rstrip(),
        rows().encode("utf-16"),
        gzip.compress(rows().encode()),
    ],
    ids=range(17),
)
def test_every_layout_gives_the_same_example(read, content):
    (example,) = read(content)
    assert (example.text, names(example)) == (TEXT, NAMES)
    assert [example.text[start:end] for start, end in example.words] == WORDS


def test_latin_1(read):
    content = "La O\nCoruña B-LOC\nganó O\ntambién O\nel O\naño O\npasado O\n".encode("latin-1")
    assert names(read(content)[0]) == [("Coruña", "LOCATION")]


def test_an_encoding_can_be_named(read):
    assert read(rows().encode("cp737"), encoding="cp737")[0].text == TEXT


def test_a_column_can_be_named(read):
    content = "x Ana B-PER O\nx Real O B-ORG\n"
    assert names(read(content, tag_column=3, token_column=2)[0]) == [("Ana", "PERSON")]
    assert names(read(content, tag_column=-1, token_column=2)[0]) == [("Real", "ORGANIZATION")]


def test_a_hash_is_a_token_when_it_has_a_tag(read):
    (example,) = read("# a comment\nPost O\n# O\n#Athens B-LOC\n# source = O\n")
    assert (example.text, names(example)) == ("Post # #Athens", [("#Athens", "LOCATION")])


@pytest.mark.parametrize("mark", ["-DOCSTART- -X- -X- O\n\n", "-DOCSTART- O\n", "# newdoc\n"])
def test_document_marks_group_sentences(read, mark):
    examples = read(f"{mark}{rows()}\n{rows()}\n{mark}{rows()}")
    assert [example.text for example in examples] == [f"{TEXT}\n{TEXT}", TEXT]
    assert names(examples[0]) == NAMES * 2


def test_without_marks_each_sentence_is_a_document(read):
    assert [example.text for example in read(f"{rows()}\n{rows()}")] == [TEXT, TEXT]


def test_marks_give_the_id_or_the_date(read):
    assert read("# newdoc id = a 1\n" + rows())[0].id == "a 1"
    assert read('*!-DCTVALUE="2005-10-04"-!* O\n\n' + rows())[0].date == datetime.date(2005, 10, 4)


def test_the_corpus_own_spacing_is_used_where_it_fits(read):
    table = "1\te\tO\n2\t-\tO\n3\tmail\tO\n"
    assert read("# text = e-mail\n" + table)[0].text == "e-mail"
    assert read("# text = something else\n" + table)[0].text == "e - mail"


def test_labels_are_renamed_or_dropped(read):
    assert names(read("Ohio B-GPE\n")[0]) == [("Ohio", "GPE")]
    assert names(read("Ohio B-GPE\n", labels={"GPE": "LOC"})[0]) == [("Ohio", "LOCATION")]
    assert names(read(rows(), labels={"PER": None, "LOCATION": None})[0]) == NAMES[1:2]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "no labelled text"),
        ("Ana,B-PER\nvino,O\n", {}, "a space or a tab"),
        ("Ana NNP\nvino VBD\n", {}, "--tag-column"),
        (rows() + "Νέα Υόρκη B-LOC\n", {}, "line 10: 3 columns"),
        (rows() + "Άρτα 0\n", {}, "line 10: column 2 should hold a tag"),
        (rows("{word}\t{tag}") + "\tB-LOC\n", {}, "line 10: a tag has no token"),
        (rows(), {"tag_column": 3}, "no column 3"),
        (rows(), {"encoding": "klingon"}, "cannot be read as klingon"),
        (gzip.compress(rows().encode())[:-12], {}, "cut off"),
        ("<a><b/></a>", {}, "root <a>"),
        ("<a><b></a>", {}, "not well formed"),
    ],
    ids=range(11),
)
def test_faults_are_named(read, content, options, message):
    with pytest.raises(OnomaError, match=f"corpus: .*{message}"):
        read(content, **options)


def test_the_size_limit_counts_unpacked_bytes(read, monkeypatch):
    monkeypatch.setattr(corpora, "MAX_BYTES", 1000)
    with pytest.raises(OnomaError, match="larger than"):
        read(gzip.compress(rows().encode() * 100))


@pytest.mark.parametrize(
    "text",
    ['Είπε: «Όχι», "ναι" και (ίσως) 5%...', "¿Qué pasa? ¡Nada!", "It's $5 [sic]; a \" alone."],
)
def test_spacing_restores_print(text):
    assert spacing.join(re.findall(r"'s|\w+|\.+|\S", text))[0] == text


@given(st.lists(st.tuples(st.sampled_from(["O", "A", "B"]), st.integers(1, 3)), max_size=8))
def test_schemes_agree(pieces):
    expected, iob2, bilou, iob1 = [], [], [], []
    for label, size in pieces:
        if label == "O":
            for tags in (iob2, bilou, iob1):
                tags += "O" * size
            continue
        expected.append((len(iob2), len(iob2) + size, label))
        touching = iob1 and iob1[-1].endswith(label)
        iob1 += [f"{place}-{label}" for place in ("B" if touching else "I") + "I" * (size - 1)]
        iob2 += [f"{place}-{label}" for place in "B" + "I" * (size - 1)]
        bilou += [f"{place}-{label}" for place in {1: "U", 2: "BL", 3: "BIL"}[size]]
    assert spans_of(iob2) == spans_of(bilou) == spans_of(iob1) == expected


@pytest.mark.parametrize(
    ("name", "documents", "mentions"),
    [
        ("el/elner4/test.iob2.gz", 2116, 3798),
        ("el/news-documents.jsonl.gz", 95, 2143),
        ("en/geovirus.xml.gz", 229, 2170),
        ("en/meantime-dates.tsv.gz", 120, 484),
        ("en/uner-pud.iob2.gz", 397, 1075),
        ("en/wikigold.conll.gz", 145, 3558),
        ("es/ancora/test.jsonl.gz", 164, 3278),
        ("es/conll2002/esp.testb.gz", 1517, 3559),
        ("pt/uner-bosque/test.iob2.gz", 39, 1215),
    ],
)
def test_public_corpora(data, name, documents, mentions):
    examples = read_corpus(data / name)
    assert (len(examples), sum(len(e.entities) for e in examples)) == (documents, mentions)

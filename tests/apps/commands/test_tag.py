import gzip
import io
import json
import os
import pty
import subprocess
import sys
import zipfile

import pytest

from onoma.apps.cli import main
from onoma.archives import Article, Record, limits
from onoma.models.corpora import read_corpus
from onoma.models.routing import Models
from onoma.pipelines.tag import Tagger

TEXT = "Ο κ. Σημίτης μίλησε χθες στην Αθήνα."
NAMES = [("Σημίτης", "PERSON"), ("χθες", "DATE"), ("Αθήνα", "LOCATION")]
ROWS = [
    {"id": "a", "title": "Ομιλία", "date": "2002-03-14", "text": TEXT},
    {"id": "b", "text": TEXT},
]
JSONL = "".join(json.dumps(row) + "\n" for row in ROWS).encode()
PAGE = f"<html><body><article><h1>Ομιλία</h1><p>{TEXT * 6}</p></article></body></html>".encode()


@pytest.fixture
def tag(capsys, monkeypatch):
    def tag(*words, stdin=b"", code=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        assert main(["tag", *map(str, words)]) == code
        return capsys.readouterr()

    return tag


def parse(output):
    return [json.loads(line) for line in output.out.splitlines()]


def names(row):
    return [(row["text"][e["start"] : e["end"]], e["type"]) for e in row["entities"]]


def test_text_from_the_command_line_a_pipe_or_any_file(tag, tmp_path):
    (tmp_path / "notes.md").write_bytes(TEXT.encode("utf-16"))
    outputs = [
        tag("--text", TEXT, "--format", "jsonl"),
        tag("--format", "jsonl", stdin=TEXT.encode()),
        tag("-", "--format", "jsonl", "--encoding", "cp1253", stdin=TEXT.encode("cp1253")),
        tag(tmp_path / "notes.md", "--format", "jsonl"),
    ]
    assert [[names(row) for row in parse(output)] for output in outputs] == [[NAMES]] * 4


@pytest.mark.parametrize("name", ["-", "rows.jsonl", "rows.txt"])
def test_rows_keep_their_ids_titles_and_dates(tag, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(JSONL)
    first, second = parse(tag(name, "--format", "jsonl", "--date", "1999-01-02", stdin=JSONL))
    assert (first["id"], first["title"], first["text"]) == ("a", "Ομιλία", f"Ομιλία\n{TEXT}")
    values = [[e["value"] for e in row["entities"] if e["value"]] for row in (first, second)]
    assert values == [["2002-03-13"], ["1999-01-01"]]


def test_pages_and_archives(tag, tmp_path):
    with zipfile.ZipFile(tmp_path / "pages.zip", "w") as archive:
        archive.writestr("a.html", PAGE)
    (zipped,) = parse(tag(tmp_path / "pages.zip", "--format", "jsonl"))
    (piped,) = parse(tag("--format", "jsonl", stdin=gzip.compress(PAGE)))
    assert (zipped["title"], piped["id"]) == ("Ομιλία", "-")
    assert names(zipped) == names(piped)
    assert NAMES[0] in names(piped)


def test_lines_are_documents_on_request(tag):
    rows = parse(tag("--lines", "--format", "jsonl", stdin=f"{TEXT}\r\n\r\n{TEXT}".encode()))
    assert [(row["id"], names(row)) for row in rows] == [("-#line=1", NAMES), ("-#line=3", NAMES)]


@pytest.mark.parametrize("format", ["jsonl", "conll"])
def test_the_output_is_a_corpus(tag, tmp_path, format):
    (tmp_path / "corpus").write_text(tag("--format", format, stdin=JSONL).out, "utf-8")
    examples = read_corpus(tmp_path / "corpus")
    assert [example.text for example in examples] == [f"Ομιλία\n{TEXT}", TEXT]
    assert [(TEXT[start:end], kind) for start, end, kind in examples[1].entities] == NAMES


def test_the_output_can_be_tagged_again(tag):
    once = tag("--format", "jsonl", stdin=JSONL).out
    assert tag("--format", "jsonl", stdin=once.encode()).out == once


def test_each_document_gets_its_language_and_keeps_its_place(tag):
    lines = f"{TEXT}\nThe president of the bank met Angela Merkel in Berlin.\n{TEXT}".encode()
    rows = parse(tag("--lines", "--format", "jsonl", stdin=lines))
    assert [row["language"] for row in rows] == ["el", "en", "el"]
    tables = tag("--lines", "--format", "conll", stdin=lines).out.split("-DOCSTART-\tO\n\n")
    assert [table.split()[0] for table in tables[1:]] == ["Ο", "The", "Ο"]


def test_a_language_with_no_model_is_reported_unless_one_is_forced(tag):
    german = "Die Regierung hat gestern in Berlin über den neuen Haushalt für das Jahr beraten."
    assert "no model ships for 'de'" in tag("--text", german, code=1).err
    assert "Haushalt" in tag("--text", german, "--language", "el").out


def test_aliases(tag, tmp_path):
    (tmp_path / "aliases.csv").write_text("alias,name\nΣημίτης,Κώστας Σημίτης\n", "utf-8")
    assert "Κώστας Σημίτης" in tag("--text", TEXT, "--aliases", tmp_path / "aliases.csv").out


def test_a_bad_row_is_reported_and_the_rest_tagged(tag):
    output = tag("--format", "jsonl", stdin=JSONL + b'{"text": oops}\n' + JSONL, code=1)
    assert len(parse(output)) == 4
    assert output.err.startswith(f"onoma tag: -#byte={len(JSONL)}: ")


@pytest.mark.parametrize(
    ("words", "stdin", "message"),
    [
        (["missing.txt"], b"", "no file or folder"),
        ([TEXT], b"", "give --text"),
        ([], b"%PDF-1.4", "is not text"),
        (["--lines"], TEXT.encode("cp1253"), "give --encoding"),
        (["--model", "missing.onoma"], b"", "no model file"),
        (["--model", "el", "--language", "es"], b"", "give --language auto"),
    ],
    ids=range(6),
)
def test_faults_take_one_line(tag, words, stdin, message):
    (line,) = tag(*words, stdin=stdin, code=2).err.splitlines()
    assert message in line


def test_a_text_too_long_for_one_document(tag, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", 100)
    assert "give --lines" in tag(stdin=f"{TEXT}\n".encode() * 2, code=2).err


def test_nothing_to_tag(tag, tmp_path):
    assert tag(stdin=b"").out == ""
    assert "holds no page" in tag(tmp_path, code=1).err


def test_input_is_read_a_batch_at_a_time():
    article = Article(None, TEXT * 1000)
    source = iter([(Record("x", "x", ""), article)] * 100)
    first = next(Tagger(Models("el")).tag(source, print))
    assert len(first) < 50
    assert len(list(source)) == 100 - len(first)


def test_colour_only_in_a_terminal_and_never_the_text_own_codes(tag):
    text = f"\x1b]0;title\x07 {TEXT}"
    assert "\x1b" not in tag("--text", text).out
    reader, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    command = [sys.executable, "-X", "importtime", "-m", "onoma.apps", "tag", "--text", text]
    done = subprocess.run(
        command, stdout=terminal, stderr=subprocess.PIPE, env=environment, check=True, text=True
    )
    shown = os.read(reader, 4096).decode()
    os.close(reader), os.close(terminal)
    assert "\x1b[1;32mΣημίτης" in shown
    assert "\x1b]" not in shown
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numba" in imported
    assert not imported & {"apache_beam", "sklearn", "rich", "fsspec"}


def test_piped_rows_are_not_taken_for_plain_text(tag):
    output = tag("--format", "jsonl", stdin=b"# exported today\n" + JSONL, code=1)
    assert [row["id"] for row in parse(output)] == ["a", "b"]
    assert "# exported today" in output.err
    for rows in (f"id;text\r\nb;{TEXT}\r\n".encode(), json.dumps(ROWS[1]).encode("utf-16")):
        (row,) = parse(tag("--format", "jsonl", stdin=rows))
        assert (row["id"], row["text"]) == ("b", TEXT)


def test_the_date_and_address_of_a_page_are_shown(tag):
    head = b'<html><link rel="canonical" href="http://a.example/2002/03/14/b">'
    output = tag(stdin=PAGE.replace(b"<html>", head)).out
    assert output.startswith("# 2002-03-14 http://a.example/2002/03/14/b\nΟμιλία\n")


def test_a_plain_texts_by_line_gives_the_author_and_no_mention(tag):
    [row] = parse(tag("--text", f"Του ΣΤΑΘΗ ΚΑΡΒΕΛΙΩΤΗ\n{TEXT}", "--format", "jsonl"))
    assert (row["authors"], names(row)) == (["Στάθης Καρβελιώτης"], NAMES)

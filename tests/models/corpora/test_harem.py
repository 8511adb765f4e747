import pytest

from onoma.common.errors import OnomaError
from onoma.models.corpora import read_corpus


@pytest.fixture
def read(tmp_path):
    def read(body, scenario="onoma"):
        path = tmp_path / "corpus.xml"
        head = '<?xml version="1.0" encoding="ISO-8859-1"?>\n'
        path.write_text(f'{head}<colHAREM><DOC DOCID="d1">{body}</DOC></colHAREM>', "latin-1")
        (example,) = read_corpus(path, scenario=scenario)
        return example

    return read


def em(category, text, kind="", subtype=""):
    return f'<EM CATEG="{category}" TIPO="{kind}" SUBTIPO="{subtype}">{text}</EM>'


def found(example):
    return [(example.text[start:end], kind) for start, end, kind in example.entities]


@pytest.mark.parametrize(
    ("scenario", "label"), [("total", "EVENT"), ("selective", "LOCATION"), ("onoma", "MISC")]
)
def test_a_vague_name_takes_the_first_category_of_the_scenario(read, scenario, label):
    example = read(f"Após {em('ACONTECIMENTO|LOCAL', 'Alcácer Quibir')}.", scenario)
    assert (example.id, example.text) == ("d1", "Após Alcácer Quibir.")
    assert found(example) == [("Alcácer Quibir", label)]


def test_published_scenarios_take_the_most_names_and_ours_the_longest(read):
    whole = em("ORGANIZACAO", "Museu de Évora")
    parts = f"{em('ORGANIZACAO', 'Museu')} de {em('LOCAL', 'Évora')}"
    body = f"O <ALT>Museu de Évora | {whole} | {parts}</ALT> abriu."
    assert found(read(body, "total")) == [("Museu", "ORGANIZATION"), ("Évora", "LOCATION")]
    assert found(read(body)) == [("Museu de Évora", "ORGANIZATION")]
    assert read(body).text == read(body, "total").text == "O Museu de Évora abriu."


def test_our_scenario_follows_the_conventions_of_the_other_corpora(read):
    body = " ".join(
        [
            em("PESSOA", "Ministro", "CARGO"),
            em("PESSOA", "Boavista", "GRUPOMEMBRO"),
            em("TEMPO", "desde o século XV", "TEMPO_CALEND", "DATA"),
            em("TEMPO", "às 9h", "TEMPO_CALEND", "HORA"),
            em("TEMPO", "por dois anos", "DURACAO"),
            em("VALOR", "3 euros"),
        ]
    )
    assert found(read(body)) == [
        ("Boavista", "ORGANIZATION"),
        ("século XV", "DATE"),
        ("9h", "TIME"),
    ]
    assert [kind for _, kind in found(read(body, "selective"))] == [
        *["PERSON"] * 2,
        *["DATE"] * 3,
        "VALUE",
    ]


def test_the_layout_of_the_xml_is_not_text(read):
    body = f"\n <P>Notas</P>\n <P>\n  Em (\n  {em('LOCAL', ' Faro ')}\n  ), chove.\n </P>"
    example = read(body)
    assert example.text == "Notas\nEm (Faro), chove."
    assert found(example) == [("Faro", "LOCATION")]


def test_without_paragraphs_lines_are_kept_unless_they_break_a_sentence(read):
    assert read(f"Notas\n{em('LOCAL', 'Faro')}é uma\ncidade.").text == "Notas\nFaro é uma cidade."


def test_omitted_text_is_kept_but_not_known(read):
    example = read(f"Disse <OMITIDO>hello {em('LOCAL', 'York')}</OMITIDO> e saiu.")
    assert example.entities == ()
    known = "".join(example.text[start:end] for start, end in example.known)
    assert (example.text, known.split()) == ("Disse hello York e saiu.", ["Disse", "e", "saiu."])


def test_bad_input_is_named(read):
    with pytest.raises(OnomaError, match="choose from onoma, selective, total"):
        read("Olá", "five")
    with pytest.raises(OnomaError, match="nested too deep"):
        read("<P>" * 5000 + "</P>" * 5000)


def test_the_four_collections(data):
    counts = []
    for path in sorted((data / "pt" / "harem").iterdir()):
        examples = read_corpus(path, scenario="selective")
        spans = [span for example in examples for span in found(example)]
        assert all(text == " ".join(text.split()) != "" for text, _ in spans)
        assert len({kind for _, kind in spans}) == 5
        counts.append((len(examples), len(spans)))
    assert counts == [(128, 3018), (129, 4151), (129, 6011), (30, 1213)]

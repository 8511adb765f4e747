"""The compiled passes, against plain versions and against the HTML standard's own parser."""

import html

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.archives.page.classifier import Guess, predict, shipped_networks
from onoma.archives.page.cues import CUE, find_cues
from onoma.archives.page.layout import Layout
from onoma.archives.page.vocabulary import HINT
from onoma.pipelines.recipes.pages.invented import plain_page


def letters(text):
    return "".join(text.split())


@given(st.text("&#;x12390abe", max_size=12) | st.sampled_from(["&notit;", "&Omega;", "&#150;"]))
def test_references_are_read_as_the_standard_library_reads_them(text):
    expected = html.unescape(f"[{text}]")
    if expected.isprintable() and "\ufffd" not in expected:
        assert Layout.parse(f"[{text}]").lines() == [expected]


@given(st.text("<>/!-=\"' &#;apb\n", max_size=40))
def test_any_markup_is_parsed_within_its_bounds(markup):
    layout = Layout.parse(markup)
    assert np.all(np.diff(layout.tags["start"]) >= 0)
    assert layout.tags["resume"].max() <= len(markup)
    assert all(layout.lines())


@pytest.mark.parametrize(
    ("markup", "lines"),
    [
        ("<p>ένα\n  δύο<p>τρία<br>Τέσσερα", ["ένα δύο", "τρία", "Τέσσερα"]),
        ("<font size=5>Τ</font>ο <b>κ</b>ράτος", ["Το κράτος"]),
        ("<font size=5>Τ</font>\nο κράτος", ["Το κράτος"]),
        ("<font size=5>Ο</font> υπουργός", ["Ο υπουργός"]),
        ("<b>A</b> minister", ["A minister"]),
        ("<div>Ο</div><p>ταν ήρθε", ["Οταν ήρθε"]),
        ("<h1>Δύο<br>Γραμμές</h1>", ["Δύο Γραμμές"]),
        ("Άρης - Ηρακλής 1-0<br>Βέροια - Δόξα 2-2", ["Άρης - Ηρακλής 1-0", "Βέροια - Δόξα 2-2"]),
        ("κυ&shy;βέρ\u200bνηση&nbsp;&nbsp;α", ["κυβέρνηση α"]),
        ("<!-- never closed > α<p>β", ["α", "β"]),
        ("<title>never closed<body>α", ["α"]),
        ("<title>never closed</head>α", ["α"]),
        ("<p>α<template><p>β", ["α", "β"]),
        ("<p>α<noframes><p>β", ["α", "β"]),
        ("<p>α<iframe src=x><p>β", ["α", "β"]),
        ("<p>α<select><option>x<p>β", ["α", "β"]),
        ("<p>α<object><p>β<object>x</object>", ["α", "β"]),
        ("<p>α<script src=x /><p>β", ["α", "β"]),
        ("<table><td><select><option>α<td>β</table>", ["β"]),
    ],
)
def test_blocks(markup, lines):
    assert Layout.parse(markup).lines() == lines


@pytest.mark.parametrize("before", ["", "<p>abc</p>"])
def test_a_dash_alone_on_its_line_breaks_no_word(before):
    assert Layout.parse(f"{before}<h1>-<br>def</h1>").lines()[-1] == "- def"


def test_an_arrow_is_not_looked_for_past_the_next_tag_of_a_script():
    """Were each search to run to the page's end, this would take minutes."""
    layout = Layout.parse("<p>a<script>" + "<!--" * 2_000_000)
    assert layout.lines() == ["a"] and layout.ends_inside_tag


def test_looks_end_where_a_browser_ends_them():
    blocks = Layout.parse("<b><p>ab</b> cd</p><p><a href=x>ef<p>gh<b><table><td>ij").blocks
    assert blocks["bold"].tolist() == [2, 0, 0, 0]
    assert blocks["linked"].tolist() == [0, 2, 0, 0]


@pytest.mark.parametrize(
    ("name", "hints"),
    [
        ("leftMenu", HINT["menu"]),
        ("ad-box", HINT["advert"]),
        ("shadow", 0),
        ("'post category-comment has-sidebar comments-enabled'", HINT["article"]),
    ],
)
def test_hints_in_class_names(name, hints):
    assert Layout.parse(f"<div CLASS={name}>a").blocks["hints"].tolist() == [hints]


def test_cues_are_found_at_the_starts_of_words():
    lines = [
        "ΔΙΑΒΆΣΤΕ κι αυτό",
        "Ν. ΥΟΡΚΗ,",
        "Του Α. Β.",
        "Αυτό του είπε",
        "Now: sign\xa0up",
        "Unsubscribe",
    ]
    layout = Layout.parse("<p>".join(lines))
    cues = find_cues(layout.characters, layout.blocks)
    assert cues.tolist() == [CUE["more"], CUE["datelines"], CUE["by"], 0, CUE["offer"], 0]


@given(st.integers(0, 10_000))
def test_regions_sum_the_blocks_within_them(seed):
    layout = Layout.parse(plain_page(seed))
    lengths = np.zeros(len(layout.tags), int)
    for block in layout.blocks:
        element = block["box"]
        lengths[0] += block["length"]
        while element:
            lengths[element] += block["length"]
            element = layout.nodes[element]["parent"]
    assert layout.holders.tolist() == sorted({0, *lengths.nonzero()[0]})
    assert layout.regions["length"].tolist() == lengths.tolist()
    assert layout.blocks["length"].tolist() == [len(letters(line)) for line in layout.lines()]


@given(st.integers(0, 10_000))
def test_the_compiled_network_is_the_plain_one(seed):
    rows = Guess(Layout.parse(plain_page(seed)), ("", "", "")).features()
    for network in shipped_networks():
        units = np.maximum(rows @ network.hidden + network.hidden_bias, 0)
        plain = 1 / (1 + np.exp(-(units @ network.output.T + network.output_bias)))
        np.testing.assert_allclose(
            predict(rows, np.ones(len(rows), bool), network), plain.T, atol=1e-4
        )


PIECES = ["<p>", "<br>", "<b>", "</b>", "<pre>", "\n", " ", "\0", "&amp;", "<script>α</script>"]
PIECES += ['<img alt="Κ">', "<i hidden>", "<td>", "<", "Άρτα", "και η θάλασσα. ", "x"]


@given(
    st.lists(st.sampled_from(PIECES), max_size=30),
    st.sampled_from(["utf-8", "utf-16", "windows-1253", "iso-8859-7", "gb18030"]),
    st.sampled_from([1, 40]),
)
def test_bytes_give_the_layout_of_their_text(pieces, encoding, length):
    # With a long text the encoding is judged by that; with a short one, by the whole page.
    markup = f"<meta charset={encoding}><title>Νέα</title><p>{'το νερό της πόλης ' * length}"
    markup += "".join(pieces)
    layout, expected = Layout.read(markup.encode(encoding)), Layout.parse(markup)
    assert (layout.lines(), layout.markup) == (expected.lines(), markup)
    assert layout.blocks.tolist() == expected.blocks.tolist()


def test_counts_hold_in_a_paragraph_longer_than_one_tally():
    [block] = Layout.parse("<p>" + "Αβ 12, (γ). " * 700).blocks
    counts = [
        block[name] for name in ("length", "capitals", "digits", "commas", "stops", "symbols")
    ]
    assert counts == [700 * each for each in (9, 1, 2, 1, 1, 1)]


def test_text_that_opens_like_a_byte_order_mark_is_not_one():
    text = "юя " + "это обычный русский текст " * 20
    assert Layout.read(f"<meta charset=cp1251><p>{text}".encode("cp1251")).lines() == [text.strip()]


def test_the_whole_page_tells_the_greek_code_pages_apart():
    markup = f"<title>Άρης</title><p>{'το νερό της πόλης ' * 40}"
    assert Layout.read(markup.encode("iso-8859-7")).markup == markup


def test_a_letter_with_the_byte_of_a_bracket_opens_no_tag():
    content = b"<meta charset=iso-2022-jp><!--\xff--><p>" + "次の社会".encode("iso-2022-jp")
    assert Layout.read(content).lines() == ["次の社会"]

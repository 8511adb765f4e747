"""The text that the compiled passes find, against that of Lexbor, a parser of the HTML standard."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from onoma.archives.page.decoding import decode
from onoma.archives.page.layout import Layout
from onoma.archives.page.vocabulary import RAW, ROLES, SILENT, TAG
from onoma.pipelines.recipes.pages.corpus import CORPORA, gold_pages

UNSEEN = [name for name, number in TAG.items() if ROLES[number] & (SILENT | RAW)]
PIECES = [
    "<p>",
    "</p>",
    "<div>",
    "</div>",
    "<b>",
    "</b>",
    "<ul>",
    "<li>",
    "</ul>",
    "<h2>",
    "</h2>",
    "<br/>",
    "<x-y>",
    "<p_x>",
    "<a.b c='>'>",
    "</>",
    "<!--a>b-->",
    "<!-->",
    "<!--->",
    "<!--a--!>",
    "<!a>",
    "<?a?>",
    "<![CDATA[a]]>",
    "<a\thref='>'>",
    "<a b/='>'>",
    "<a =>",
    "</a>",
    "<script>a<b</script>",
    "<script src=a/>b</script >",
    "<script/>a</script>",
    "<script>'</scriptx>'</SCRIPT>",
    "<script><!--<script>a</script>b--></script>",
    "<script><!--a</script>",
    "<script><!--a--><script></script>",
    "<style>a</style>",
    "<textarea><p>a</textarea>",
    "<xmp><b></xmp>",
    "<iframe><p>a</iframe>",
    "<noframes><p>a</noframes>",
    "<noscript>a</noscript>",
    "<template><p>a</div>b</template>",
    "<object><p>a</div>b</object>",
    "<select><option>a</select>",
    "<svg><title/><style/>a</svg>",
    "<svg><path d=M0>a<p>",
    "<svg><g><svg>a<br>",
    "<svg/>",
    "<svg><foreignObject><p>a</p></foreignObject></svg>",
    "<button>a</button>",
    "<table><tr><td>a<td>b</table>",
    "λέξη",
    "word",
    "<",
    ">",
    "&",
    "&amp;",
    "&alpha;",
    "&#940;",
]


def standard_text(markup):
    tree = LexborHTMLParser(markup)
    tree.strip_tags(UNSEEN)
    return tree.root.text()


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_generated_markup_has_the_standard_text(pieces):
    markup = " ".join(["<body>", *pieces, ""])
    assert "".join(Layout.parse(markup).text.split()) == "".join(standard_text(markup).split())


@pytest.mark.parametrize("corpus", CORPORA)
def test_real_pages_have_the_standard_text(data, corpus):
    differing = []
    for page in gold_pages(corpus, data):
        # Onoma also leaves out what an inline style hides, and the Wayback Machine's toolbar.
        layout = Layout.parse(
            re.sub("(?:isplay|isibility|ISPLAY|wm-ipp)", "", decode(page.content))
        )
        ours, theirs = (
            re.sub(r"\W", "", text) for text in (layout.text, standard_text(layout.markup))
        )
        if ours == theirs:
            continue
        # The standard moves stray text to before its table, and hides an unclosed <button>'s.
        lost, added = Counter(theirs) - Counter(ours), Counter(ours) - Counter(theirs)
        if lost or (added and layout.markup.count("<button") == layout.markup.count("</button")):
            differing.append(page.name)
    assert not differing

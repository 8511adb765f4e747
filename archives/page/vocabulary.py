"""What tag names, and the words in `class` and `id`, say about an element."""

import re

import numpy as np

from onoma.archives.page.compiled import automaton, trie

# What a tag does to the tree and to the text.
BREAKS = 1  # starts and ends a block of text
EMPTY = 2  # has no end tag
RAW = 4  # holds no markup, and no text that a reader sees
SILENT = 8  # holds markup, but no text of an article
ENDS_ITSELF = 16  # a second one ends the first
CELL = 32  # end tags inside it cannot close what is outside
FRAME = 64  # html, head, body: pages repeat and misplace them, so they shape nothing
NEEDS_END = 128  # is ignored if it has no end tag, since it would hide the rest of the page
LITERAL = 256  # holds no markup, but text that is seen
SEALED = 512  # is no table or cell, but bars end tags like one

_ROLES = {
    "address article aside blockquote center details dialog dir div dl fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hgroup legend main marquee menu nav noscript ol pre "
    "section summary tbody tfoot thead tr ul": BREAKS,
    "dd dt li p": BREAKS | ENDS_ITSELF,
    "caption table td th": BREAKS | CELL,
    "hr": BREAKS | EMPTY,
    "area base basefont br col embed frame img input link meta param source spacer track "
    "wbr": EMPTY,
    "script style textarea title": RAW,
    "iframe noembed noframes": RAW | NEEDS_END,
    "plaintext xmp": BREAKS | LITERAL,
    "rt svg": SILENT,
    "audio video": SILENT | NEEDS_END,
    "applet button object select template": SILENT | NEEDS_END | SEALED,
    "option": SILENT | ENDS_ITSELF,
    "foreignobject": SEALED,
    "a": ENDS_ITSELF,
    "body head html": FRAME,
    "abbr b big cite code em font i label small span strong sub sup time u": 0,
}
_ROLE_OF = {name: role for names, role in _ROLES.items() for name in names.split()}
TAG = {name: number for number, name in enumerate(_ROLE_OF, start=1)}
"""The number of each known tag. Other tags share the numbers from `len(TAG) + 1` on."""
KNOWN_TAGS = len(TAG) + 1
TAG_NUMBERS = 256
TAG_STEPS, TAG_VALUES = trie(TAG)
ROLES = np.zeros(TAG_NUMBERS, np.int32)
ROLES[1:KNOWN_TAGS] = list(_ROLE_OF.values())

LEAVES_SVG = np.zeros(TAG_NUMBERS, np.bool_)
"""The start tags that end an `<svg>` around them, by the standard."""
for _name in re.findall(
    r"\w+",
    "b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img li "
    "menu meta ol p pre small span strong sub sup table u ul",
):
    LEAVES_SVG[TAG[_name]] = True

# Hints: one bit each, given by a tag's name (left) or by a word in its attributes (right).
# A word of four letters or more may stand inside another, as in `leftmenu`.
_HINTS = {
    "comments": ("", "comment komment disqus reply discuss sxoli comentari respond pingback"),
    "menu": (
        "nav menu marquee",
        "nav navi navb topnav subnav menu pager paginat toolbar ticker masthead login search skip "
        "toc",
    ),
    "aside": ("aside", "sidebar side widget rail complementary rightcol leftcol margin-col"),
    "footer": ("footer address", "foot copyright contentinfo legal disclaim contact kontakt"),
    "related": (
        "",
        "related relacion recommend popular trending more promo outbrain taboola latest similar "
        "next prev recirc yarpp most suggest empfehl verwandt weitere crosslink also",
    ),
    "teaser": ("", "teaser card excerpt tile thumb preview"),
    "social": ("", "share sharing shariff social follow tool print rating like addthis action"),
    "offer": (
        "form label",
        "newsletter subscri suscri signup donat paywall regwall piano cta abo offer membership "
        "support spende",
    ),
    "advert": ("", "ad ads advert banner sponsor anzeige werbung publicid affiliate"),
    "overlay": ("dialog", "cookie consent modal popup overlay dialog gdpr privacy tooltip alert"),
    "caption": (
        "figure figcaption",
        "caption credit gallery galerie slide photo image img picture lezant legend video player",
    ),
    "author": ("", "author byline by-line bio autor auteur writer signature firma vcard"),
    "meta": ("cite", "meta info source tags keyword categories topics taxonom"),
    "date": ("time", "date datum time publish posted fecha hmerom imerom"),
    "article": ("article main", "article artikel story entry post arthro noticia news"),
    "text": ("", "body content text keimeno cuerpo texto inhalt paragraph prose rte"),
    "title": ("", "title titel headline heading titlos titul"),
    "lead": (
        "",
        "lead lede summary standfirst dek deck subtit subhead sub-head sub-tit intro description "
        "abstract vorspann chapo chapeau entradilla bajada sumario ingress perex subline",
    ),
    "kicker": ("", "kicker overline topline eyebrow dachzeile rubri label badge antetit"),
    "trail": ("", "breadcr crumb"),
    "header": ("header", "header logo brand site-"),
    "hidden": ("noscript", "hidden sr-only screen-reader invisible d-none"),
    "undisplayed": ("", ""),  # by the `hidden` attribute or an inline style
    "live": ("", "live timeline directo"),
    "quote": ("blockquote", "tweet"),
    "list": ("li dd dt", ""),
    "heading": ("h1 h2 h3 h4 h5 h6", ""),
    "clock": ("", "today clock currentdate current-date simera"),
    "updated": ("", "update modified"),
    "wayback": ("", "wm-ipp"),
    # A class with one of these tells an element's state or subject, and its other words mislead.
    "void": (
        "",
        "commentary category- tag has no not with without enabled disabled allow closed overflow "
        "hidden- format- status-",
    ),
}
HINT = {name: 1 << bit for bit, name in enumerate(_HINTS)}
LEARNED_HINTS = list(_HINTS).index("clock")
"""The classifier sees the first so many."""
_WORDS = {word: HINT[hint] for hint, (_, words) in _HINTS.items() for word in words.split()}
HINT_STEPS, HINT_VALUES = automaton({word: hint for word, hint in _WORDS.items() if len(word) > 3})
SHORT_STEPS, SHORT_VALUES = trie({word: hint for word, hint in _WORDS.items() if len(word) <= 3})
TAG_HINTS = np.zeros(TAG_NUMBERS, np.int32)
for _hint, (_names, _) in _HINTS.items():
    TAG_HINTS[[TAG[name] for name in _names.split()]] = HINT[_hint]

# How text looks. Sizes are those of `<font size>`, where 3 is normal.
LINK, BOLD, ITALIC, PREFORMATTED, INVISIBLE = (1 << bit for bit in range(5))
NORMAL_SIZE = 3
TAG_LOOKS = np.zeros(TAG_NUMBERS, np.int32)
TAG_LOOKS[[TAG[name] for name in ("b", "strong", "th", "h1", "h2", "h3", "h4", "h5", "h6")]] = BOLD
TAG_LOOKS[[TAG["i"], TAG["em"]]] = ITALIC
TAG_LOOKS[[TAG["pre"], TAG["xmp"], TAG["plaintext"]]] = PREFORMATTED
TAG_LOOKS[(ROLES & SILENT) > 0] = INVISIBLE
TAG_SIZES = np.zeros(TAG_NUMBERS, np.int32)
TAG_SIZES[[TAG[name] for name in ("h1", "h2", "h3", "big", "small")]] = 6, 5, 4, 4, 2

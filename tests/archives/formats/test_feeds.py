"""WordPress exports, RSS, Atom, and the IPTC's wire formats."""

import json
import tracemalloc
from collections import Counter

import pytest

from onoma.archives import ReadSettings, Record, list_files, read_articles, read_unit, to_article
from onoma.archives.formats.feeds import batches
from onoma.archives.records import Unit
from tests.archives.builders import (
    contents,
    page,
    read,
    reasons,
    rejects,
    response,
    story,
    warc_record,
)
from tests.archives.xml_builders import g2, g2_item, newsml_1, nitf, post, wxr

TEXT = "Ο Σημίτης μίλησε στη Βουλή."


def body(record):
    return to_article(record, ReadSettings()).body


def rss(*items):
    start = '<rss xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><language>el</language>'
    return f"{start}{''.join(f'<item>{item}</item>' for item in items)}</channel></rss>".encode()


def atom(*entries):
    start = '<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="el" xml:base="http://a.example/">'
    return f"{start}{''.join(entries)}</feed>".encode()


def ninjs(version=1, status="usable", **more):
    item = {"uri": "urn:a:7", "version": str(version), "pubstatus": status, "language": "el"}
    item |= {"firstcreated": "2012-03-25T23:30:00-05:00", "versioncreated": "2012-03-27T10:00:00Z"}
    return json.dumps(item | more, indent=1).encode()


NINJS_1 = {"headline": "Τίτλος", "byline": "Ann Lee", "subject": [{"name": "Κόσμος"}]}
NINJS_1 |= {"body_html": f"<html><head><title>x</title></head><body><p>{TEXT}</p></body></html>"}
NINJS_3 = {"headlines": [{"role": "sub", "value": "Τ"}, {"role": "main", "value": "Τίτλος"}]}
NINJS_3 |= {"by": "Ann Lee", "subjects": [{"name": "Κόσμος"}]}
NINJS_3 |= {"bodies": [{"contentType": "text/plain", "value": TEXT}]}
WIRES = {
    "nitf.xml": lambda v, s: nitf(
        "story-7", f"<p>{TEXT}</p>", f'management-status="{s}"', v
    ).encode(),
    "newsml.xml": lambda v, s: f"<NewsML>{newsml_1(TEXT, v, s.title())}</NewsML>".encode(),
    "g2": lambda v, s: g2(g2_item("urn:a:7", TEXT, v, s)),
    "1.json": lambda v, s: ninjs(v, s, **NINJS_1),
    "3.json": lambda v, s: ninjs(v, s, **NINJS_3),
}
FEEDS = {
    "a.rss": rss(
        "<title>Τίτλος</title><guid>http://a.example/7</guid><category>Κόσμος</category>"
        "<pubDate>Sun, 25 Mar 2012 23:30:00 EST</pubDate><author>a@a.example (Ann Lee)</author>"
        f"<description>&lt;p&gt;{TEXT}&lt;/p&gt;</description>"
    ),
    "index.html": atom(
        '<entry><id>tag:a.example,2012:7</id><title type="html">&lt;b&gt;Τίτλος&lt;/b&gt;</title>'
        '<link rel="edit" href="edit"/><link href="7"/><author><name>Ann Lee</name></author>'
        "<published>2012-03-25T23:30:00-05:00</published><updated>2012-03-27T10:00:00Z</updated>"
        '<category term="w" label="Κόσμος"/><summary>Περίληψη</summary><content type="xhtml">'
        f'<div xmlns="http://www.w3.org/1999/xhtml"><p>{TEXT}</p></div></content></entry>'
    ),
}
EVERY = FEEDS | {name: write(1, "usable") for name, write in WIRES.items()}


@pytest.mark.parametrize("name", EVERY)
def test_every_field_of_an_item(tmp_path, name):
    (r,) = read(tmp_path / name, EVERY[name])
    assert (r.title, body(r), r.date, r.language) == ("Τίτλος", TEXT, "2012-03-25", "el")
    assert (r.authors, r.section, r.id_is_unique) == (("Ann Lee",), "Κόσμος", True)
    assert r.url == ("http://a.example/7" if name in FEEDS else None)


@pytest.mark.parametrize("name", WIRES)
@pytest.mark.parametrize("status", ["canceled", "withheld"])
def test_versions_share_an_id_and_a_withdrawal_holds_nothing_else(tmp_path, name, status):
    versions = [(2, "usable"), (10, "usable"), (11, status)]
    records = [read(tmp_path / name, WIRES[name](*version))[0] for version in versions]
    assert len({record.external_id for record in records}) == 1
    assert records[0].version < records[1].version < records[2].version
    assert [record.withdrawn for record in records] == [False, False, True]
    assert not (records[2].content or records[2].title or records[2].authors)


def test_a_correction_in_nitf_takes_out_the_item_that_it_names(tmp_path):
    notice = 'management-doc-idref="story-7" management-idref-status="canceled"'
    old, new = read(tmp_path / "a.xml", nitf("story-8", f"<p>{TEXT}</p>", notice).encode())
    assert (old.external_id, old.withdrawn, new.content) == ("story-7", True, TEXT)


def test_the_text_of_nitf(tmp_path):
    content = """<block><hl2>Υπότιτλος</hl2><p>Ο <person>Κώστας
      Σημίτης</person> μίλησε&nbsp;χθες.<br/>Τέλος</p><media><media-caption>Λεζάντα</media-caption>
    </media><table><tr><td>Α</td><td>1</td></tr></table><pre>ένα\nδύο</pre></block>"""
    (record,) = read(tmp_path / "a.xml", nitf("story-7", content).encode())
    assert record.content == "Υπότιτλος\nΟ Κώστας Σημίτης μίλησε χθες.\nΤέλος\nΑ 1\nένα\nδύο"


def test_pictures_are_no_articles_and_nested_items_are(tmp_path):
    assert reasons(read(tmp_path / "a.xml", g2(g2_item("urn:a:7", "x", kind="picture")))) == [
        "not_text"
    ]
    assert reasons(read(tmp_path / "a.json", ninjs(type="picture", headline="x"))) == ["not_text"]
    nested = f"<NewsML>{newsml_1('έξω', inner=newsml_1('μέσα'))}</NewsML>"
    assert contents(read(tmp_path / "a.xml", nested.encode())) == ["έξω", "μέσα"]


def test_every_field_of_a_post(tmp_path):
    (r,) = read(tmp_path / "a.xml", wxr(post(7, TEXT, "Α &amp; <em>Β</em>")))
    assert (r.title, body(r), r.date, r.language) == ("Α & Β", TEXT, "2012-03-26", "el")
    assert (r.authors, r.section, r.url) == (
        ("Άννα Λύρα",),
        "Πολιτική",
        "https://news.example/story-7/",
    )
    assert (r.external_id, r.id_is_unique) == ("https://news.example/?p=7", True)
    (later,) = read(tmp_path / "a.xml", wxr(post(7, TEXT, post_modified_gmt="2013-01-01 00:00:00")))
    assert later.version > r.version


def test_only_published_posts_have_text(tmp_path):
    hidden = [{"status": status} for status in ("draft", "private", "pending", "future", "trash")]
    hidden += [{"post_password": "x"}]
    others = [{"post_type": kind} for kind in ("attachment", "page", "nav_menu_item")]
    posts = [post(n, "μυστικό", "μυστικό", **fields) for n, fields in enumerate(hidden + others)]
    outcomes = read(tmp_path / "a.xml", wxr(*posts))
    assert all(outcome.withdrawn and outcome.id_is_unique for outcome in outcomes[:6])
    assert reasons(outcomes[6:]) == [f"wordpress_{fields['post_type']}" for fields in others]
    assert "μυστικό" not in repr(outcomes) and "Σχόλιο" not in repr(outcomes)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Ένα\n\nΔύο <a\nhref='x'>τρία</a>", "Ένα\nΔύο τρία"),
        ("<!-- wp:paragraph -->\n<p>Ένα\nδύο</p>\n<!-- /wp:paragraph -->", "Ένα δύο"),
        ('[caption id="a"]<img src="a"> Λεζάντα[/caption]Ένα [gallery] [x a=1 /]', "Λεζάντα\nΈνα"),
        (
            "[vc_row][box]Ένα[/box] [sic] [the minister] [1] [[gallery]]",
            "Ένα [sic] [the minister] [1] [gallery]",
        ),
        (
            "https://v.example/1\n[embed]https://v.example/2[/embed]\nΣτο https://a.example",
            "Στο https://a.example",
        ),
        (
            "[vc_raw_html]JTNDcCUzRQ==[/vc_raw_html]Ένα[youtube]dQw4w9[/youtube] "
            "[gist https://a.example/1][video src=a] δύο [video]a.mp4[/video][divider][ad#top]",
            "Ένα δύο",
        ),
        ("<body><p>Το </item> κλείνει.</p></body>", "Το κλείνει."),
    ],
)
def test_a_post_reads_as_wordpress_shows_it(tmp_path, content, expected):
    record, following = read(tmp_path / "a.xml", wxr(post(1, content), post(2, TEXT)))
    assert (body(record), body(following)) == (expected, TEXT)


def test_comments_drafts_and_tombstones_in_feeds(tmp_path):
    comment = "<title>α</title><link>http://a.example/7#comment-12</link>"
    assert reasons(read(tmp_path / "a.rss", rss(comment))) == ["comment"]
    entries = atom(
        '<entry><title>α</title><r:in-reply-to xmlns:r="urn:x" ref="7"/></entry>',
        '<entry><id>urn:a:8</id><control xmlns="urn:x"><draft>yes</draft></control></entry>',
        '<t:deleted-entry xmlns:t="urn:x" ref="urn:a:9" when="2012-03-27T10:00:00Z"/>',
    )
    comment, *gone = read(tmp_path / "a.atom", entries)
    assert comment.reason == "comment"
    assert [(r.external_id, r.withdrawn) for r in gone] == [("urn:a:8", True), ("urn:a:9", True)]


POSTS = wxr(*(post(number, f"{number} Άρτα") for number in range(3)))
CLEAN = [f"{number} Άρτα".encode() for number in range(3)]


@pytest.mark.parametrize(
    "data",
    [
        b"\n\n" + POSTS,
        b"\xef\xbb\xbf" + POSTS.replace(b"\n", b"\r\n"),
        POSTS.decode().replace("UTF-8", "UTF-16").encode("utf-16"),
        POSTS.decode().replace("UTF-8", "windows-1253").encode("cp1253"),
        POSTS.decode().replace('encoding="UTF-8"', "").encode("cp1253"),
        POSTS.replace(b"UTF-8", b"ISO-8859-1"),
        POSTS.replace(b"1 ", b"1\x0b ").replace(b"story-2/<", b"?a&b=&eacute;<"),
        POSTS + b"<!-- cached -->",
    ],
    ids=lambda data: "",
)
def test_xml_as_systems_write_it(tmp_path, data):
    outcomes = read(tmp_path / "a.xml", data)
    assert contents(outcomes) == CLEAN and len(outcomes) == 3


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (b"<link>", b"<link", "corrupt"),
        (b"</item>", b"", "corrupt"),
        (b"<item>", b"", "corrupt"),
        (b"</title>", b"\0\0</title>", "corrupt"),
        (b"</title>", b"\xe1</title>", "bad_encoding"),
    ],
)
def test_a_bad_item_costs_only_itself(tmp_path, old, new, reason):
    posts = [post(number, TEXT).encode() for number in range(3)]
    data = wxr(*(p.decode() for p in posts)).replace(posts[1], posts[1].replace(old, new))
    assert reasons(read(tmp_path / "a.xml", data)) == ["record", reason, "record"]


def test_a_cut_between_items_is_seen(tmp_path):
    cut = POSTS[: POSTS.rindex(b"<item>")]
    assert reasons(read(tmp_path / "a.xml", cut)) == ["record", "record", "cut_off"]


def test_no_entity_is_expanded(tmp_path):
    (tmp_path / "secret").write_text("μυστικό")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    doctype = f'<!DOCTYPE nitf [<!ENTITY e0 "ha">{laughs}<!ENTITY f SYSTEM "{tmp_path}/secret">]>'
    (record,) = read(tmp_path / "a.xml", (doctype + nitf("story-7", "<p>&e9; &f;</p>")).encode())
    assert record.content == "&e9; &f;"


@pytest.mark.parametrize("name", ["a.xml", "a", "a.html"])
def test_unknown_xml_is_never_a_page(tmp_path, name):
    data = f'<?xml version="1.0"?><doc><title>Τίτλος</title><p>{TEXT}</p></doc>'.encode()
    assert reasons(read(tmp_path / name, data)) == ["unknown_xml"]
    assert reasons(read(tmp_path / "a.warc", warc_record(response(data)))) == ["not_a_page"]
    xhtml = b'<?xml version="1.0"?>' + page(TEXT)
    assert contents(read(tmp_path / name, xhtml)) == [xhtml]


def test_memory_holds_one_batch(tmp_path):
    (tmp_path / "a.xml").write_bytes(wxr(*[post(1, story(1, 1000))] * 1500))
    (file,) = list_files([tmp_path])
    tracemalloc.start()
    count = sum(isinstance(item, Record) for item in read_unit(Unit(file), ReadSettings()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1500 and peak < file.size / 5


def test_the_sample_feeds(data):
    found = Counter(getattr(item, "reason", "article") for item in read_articles([data / "feeds"]))
    assert found.keys() <= {
        *("article", "withdrawn", "empty", "no_articles", "not_text", "unknown_xml"),
        *("wordpress_attachment", "wordpress_nav_menu_item", "wordpress_page"),
        *("not_a_page", "no_text_column"),
    }
    assert found["article"] > 350


def test_an_item_past_the_limit_costs_only_itself(tmp_path):
    posts = [post(1, TEXT), post(2, "<item>" + "x" * (70 << 20)), post(3, TEXT)]
    assert reasons(read(tmp_path / "a.xml", wxr(*posts), unit_bytes=1 << 30)) == [
        "record",
        "too_large",
        "record",
    ]


def test_items_that_all_lack_their_ends_are_given_up(tmp_path):
    outcomes = read(tmp_path / "a.xml", rss("<item><title>x</title>" * 200_000))
    assert len(outcomes) < 100 and "what follows was not read" in outcomes[-1].detail


@pytest.mark.parametrize("name", ["a.xml", "a.rss", "a.alto", "a.hocr"])
@pytest.mark.parametrize("data", [b"", POSTS[:60]])
def test_a_file_that_ends_before_its_root_is_a_reject(tmp_path, name, data):
    assert len(rejects(read(tmp_path / name, data))) == 1


@pytest.fixture(params=["whole", "an item at a time"])
def either_way(request, monkeypatch):
    if request.param != "whole":
        monkeypatch.setattr(batches, "BATCH_BYTES", 0)


@pytest.mark.parametrize("name", [name for name in EVERY if "json" not in name] + ["posts.xml"])
@pytest.mark.parametrize("encoding", ["UTF-8", "windows-1253", "UTF-16"])
def test_a_small_file_gives_what_a_large_one_would(tmp_path, monkeypatch, name, encoding):
    text = EVERY.get(name, POSTS).decode().rpartition(" ?>")[2]
    data = f'<?xml version="1.0" encoding="{encoding}"?>{text}'.encode(encoding)
    whole = read(tmp_path / name, data)
    monkeypatch.setattr(batches, "BATCH_BYTES", 0)
    assert contents(whole) and whole == read(tmp_path / name)


def test_the_sample_feeds_read_alike_either_way(data, monkeypatch):
    whole = read(data / "feeds")
    for size in (0, 20_000):
        monkeypatch.setattr(batches, "BATCH_BYTES", size)
        assert whole == read(data / "feeds")


@pytest.mark.parametrize(
    "odd",
    [
        "<item><title>&nbsp;Τ</title></item>",
        "<item><title>Τ</item>",
        "<item><title>Τ</title>",
        "<!-- <item><title>Τ</title></item> -->",
        "<item><title><![CDATA[</item><item>]]></title></item>",
        "<item><title>Τ</title><item><title>Υ</title></item></item>",
        "<dc:item><title>Τ</title></dc:item>",
        "</channel><channel>",
    ],
)
def test_a_batch_gives_what_its_items_would_alone(tmp_path, monkeypatch, odd):
    data = rss(*(f"<title>{n}</title>" for n in range(60))).decode()
    data = data.replace("<item><title>30<", f"{odd}<item><title>30<").encode()
    results = []
    for size in (0, 100, 1000, 10_000):
        monkeypatch.setattr(batches, "BATCH_BYTES", size)
        results.append(read(tmp_path / "a.xml", None if results else data))
    assert len(results[0]) >= 60 and results == [results[0]] * 4


def test_inline_elements_go_on_with_the_paragraph_around_them(tmp_path):
    text = "<p><a><b>Έ</b>να<br/>δύο</a> <em>τρία</em><script>x</script>,\n  τέσσερα</p>πέντε"
    text += "<table><tr><td>6</td><td>7</td></tr></table><pre>8\n <b>9</b>0</pre>τέλος"
    lines = ["Ένα", "δύο τρία, τέσσερα", "πέντε", "6 7", "8", "90", "τέλος"]
    assert contents(read(tmp_path / "a.xml", nitf("story-7", text).encode())) == ["\n".join(lines)]


def test_the_text_of_nitf_gives_no_byline_or_id(tmp_path):
    text = '<p>Ένα</p><byline>By Bo Kim</byline><doc-id id-string="story-8"/>'
    (record,) = read(tmp_path / "a.xml", nitf("story-7", text).encode())
    assert (record.authors, record.external_id) == (("Ann Lee",), "story-7")


def test_an_item_with_a_prefix_is_found_in_another_part_of_the_file(tmp_path):
    other = nitf("story-8", "<p>Δύο</p>").replace("nitf", "n:nitf")
    data = f'<all xmlns:n="urn:n">{nitf("story-7", "<p>Ένα</p>")}<part>{other}</part></all>'
    assert contents(read(tmp_path / "a.xml", data.encode())) == ["Ένα", "Δύο"]


def test_a_tombstone_and_a_quoted_tag_do_not_shift_the_places(tmp_path):
    quoting = "<entry><content><![CDATA[<entry>]]></content></entry>"
    data = atom(quoting, '<t:deleted-entry xmlns:t="urn:t" ref="urn:a:7"/>')
    places = [r.source.rpartition("=")[2] for r in read(tmp_path / "a.xml", data)]
    assert places == [str(data.index(tag)) for tag in (b"<entry>", b"<t:deleted")]


@pytest.mark.parametrize(
    "notice",
    [
        "There is no excerpt because this is a protected post.",
        '<form method="post"><p>Κωδικός: <input name="post_password" type="password"></p></form>',
    ],
)
def test_a_feed_takes_out_a_post_that_is_behind_a_password(tmp_path, notice):
    title, notice = "<title>Protected: μυστικό</title>", f"<![CDATA[{notice}]]>"
    for feed in (
        rss(f"{title}<guid>urn:a:7</guid><description>{notice}</description>"),
        atom(f'<entry>{title}<id>urn:a:7</id><summary type="html">{notice}</summary></entry>'),
    ):
        (r,) = read(tmp_path / "a.xml", feed)
        assert (r.withdrawn, r.external_id, r.title) == (True, "urn:a:7", None)


def test_a_namespace_of_the_header_is_not_that_of_the_posts(tmp_path, either_way):
    site = '<site xmlns="com-wordpress:feed-additions:1">7</site>'
    (r,) = read(tmp_path / "a.xml", wxr(site, post(7, TEXT)))
    assert (r.title, r.section, r.url) == ("Τίτλος", "Πολιτική", "https://news.example/story-7/")


def test_a_draft_is_known_wherever_the_namespace_is_declared(tmp_path, either_way):
    declared = ' xmlns:wp="http://wordpress.org/export/1.2/"'
    data = wxr(post(1, "μυστικό", status="draft"), post(2, TEXT)).decode().replace(declared, "")
    data = data.replace("<channel>", f"<channel{declared}>")
    draft, published = read(tmp_path / "a.xml", data.encode())
    assert draft.withdrawn and body(published) == TEXT


def test_a_scheduled_post_that_went_out_outranks_what_it_was(tmp_path):
    due = {"post_date_gmt": "2012-05-01 06:00:00"}
    posts = [post(1, TEXT, status=status, **due) for status in ("future", "publish")]
    waiting, published = read(tmp_path / "a.xml", wxr(*posts))
    assert waiting.withdrawn and waiting.version < published.version


@pytest.mark.parametrize("before", ["", "<media/>", "<block/>"])
def test_a_lead_that_the_full_text_repeats_is_kept_once(tmp_path, before):
    blocks = before + '<block class="lead_paragraph"><p>Ένα</p></block>'
    blocks += '<block class="full_text"><p>Ένα</p><p>Δύο</p></block>'
    assert contents(read(tmp_path / "a.xml", nitf("story-7", blocks).encode())) == ["Ένα\nΔύο"]


def test_fields_that_come_twice_or_are_empty(tmp_path, either_way):
    item = """<a:link xmlns:a="http://www.w3.org/2005/Atom" href="x"/><link>http://a.example/7</link>
    <category/><category>Κόσμος</category><pubDate>03/04/2012</pubDate><body><p/></body>
    <dc:creator>Ann Lee</dc:creator><title>Τ</title><dc:creator>Bo Kim</dc:creator>
    <description><![CDATA[<div class="ocr_page">Ένα <item> δύο</div>]]></description>"""
    (r,) = read(tmp_path / "a.xml", rss(item), date_order="mdy")
    assert (r.url, r.section, r.date) == ("http://a.example/7", "Κόσμος", "2012-03-04")
    assert (r.authors, body(r)) == (("Ann Lee", "Bo Kim"), "Ένα δύο")


def test_the_text_of_xhtml_in_atom(tmp_path):
    content = """<entry><content type="xhtml"><x:div xmlns:x="http://www.w3.org/1999/xhtml">Ένα
    <x:section>Δύ<x:b>ο</x:b></x:section>Τρία<x:hr/>Τέσσερα<x:script>f()</x:script> &amp; πέντε
    </x:div></content></entry>"""
    assert contents(read(tmp_path / "a", atom(content))) == ["Ένα\nΔύο\nΤρία\nΤέσσερα & πέντε"]


def test_a_teleprinters_story_in_one_paragraph_keeps_its_lines(tmp_path):
    table = "Results\nAris    2 PAOK  0\nAEK     1 OFI   1\n\n    Standings\nAris 3\nAEK 1"
    wrapped = "One\n  two\n  three\n  four\n  five"
    found = [
        read(tmp_path / "a.xml", nitf("story-7", f"<p>{p}</p>").encode()) for p in (table, wrapped)
    ]
    assert contents(found[0]) == ["Results\nAris 2 PAOK 0\nAEK 1 OFI 1\nStandings\nAris 3\nAEK 1"]
    assert contents(found[1]) == ["One two three four five"]


def test_entities_that_a_wire_escapes_twice(tmp_path):
    item = nitf("story-7", "<p>&amp;quot;Alko&amp;#39;s&amp;nbsp; R&amp;D&amp;quot;</p>")
    assert contents(read(tmp_path / "a.xml", item.encode())) == ['"Alko\'s R&D"']


def test_only_whole_entities_are_resolved_and_their_spaces_make_no_line(tmp_path):
    item = nitf("story-7", "<p>&amp;nbsp;Local&amp;regional;</p><p>&amp;nbsp;</p><p>Δύο</p>")
    assert contents(read(tmp_path / "a.xml", item.encode())) == ["Local&regional;\nΔύο"]


def test_a_body_of_nitf_in_ninjs_is_no_text_until_it_is_read(tmp_path):
    value = '<?xml version="1.0"?>' + nitf("story-7", f"<p>{TEXT}</p><p>Δύο</p>")
    bodies = [{"contentType": "text/vnd.IPTC.NITF", "value": value}, *NINJS_3["bodies"]]
    assert contents(read(tmp_path / "a.json", ninjs(bodies=bodies))) == [f"{TEXT}\nΔύο"]


@pytest.mark.parametrize(
    ("field", "authors"),
    [
        ("The Sports Network, Inc.", ("The Sports Network Inc.",)),
        ("Ann Lee, Bo Kim, Jr.", ("Ann Lee", "Bo Kim Jr.")),
        ("Reuters, Mar 04", ("Reuters",)),
        ("Ann Lee, 4 March 2013", ("Ann Lee",)),
    ],
)
def test_what_follows_an_author_is_no_other_author(tmp_path, field, authors):
    (record,) = read(tmp_path / "a.xml", rss(f"<title>Τ</title><author>{field}</author>"))
    assert record.authors == authors


def test_no_dtd_is_read(tmp_path, either_way):
    (tmp_path / "a.dtd").write_text('<!ENTITY e "μυστικό"><!ATTLIST nitf xml:lang CDATA "xx">')
    doctype = f'<!DOCTYPE nitf SYSTEM "{tmp_path}/a.dtd">'
    (record,) = read(tmp_path / "a.xml", (doctype + nitf("story-7", "<p>&e;</p>")).encode())
    assert (record.content, record.language) == ("&e;", "el")


@pytest.mark.parametrize("name", ["nitf.xml", "newsml.xml", "g2", "a.rss"])
def test_a_cut_anywhere_is_a_reject(tmp_path, name):
    whole = EVERY[name].strip()
    for length in range(20, len(whole), 37):
        assert rejects(read(tmp_path / "a.xml", whole[:length])), length

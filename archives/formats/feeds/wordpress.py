"""WordPress's export, WXR: an RSS feed with every post of a site, published or not."""

import re
from collections.abc import Iterable, Iterator

from onoma.archives.formats.base import Entry
from onoma.archives.formats.feeds.items import ItemReader
from onoma.archives.formats.feeds.stories import (
    seconds,
    story,
    utf8_of,
    withdrawal,
    without_tags,
)
from onoma.archives.formats.xml import Element, children, encoding_of, text_of
from onoma.archives.records import Outcome, Share

_EXPORT = re.compile(r"wordpress\.org/export/\d")
_BORDER = re.compile(rb"</wp:\w+>\s*+(?:<category.*+\s*+)*+</item>\s*+(<item>)")
"""A post may quote a feed's items, but hardly those of an export."""
_SEARCH_BYTES = 1 << 17
_CONTENT = "{http://purl.org/rss/1.0/modules/content/}encoded"
_CREATOR = "{http://purl.org/dc/elements/1.1/}creator"
_ARTICLE_TYPE = re.compile(
    r"post|(?:.*[_-])?(?:articles?|articulos?|news|noticias?|story|stories|opinions?|columns?"
    r"|editorials?|interviews?|reviews?|blogs?)"
)
_OWN_TYPES = ("page", "attachment", "revision", "nav_menu_item")
_NO_CATEGORY = (None, "Uncategorized", "Χωρίς κατηγορία", "Sin categoría", "Sem categoria")
_SHORTCODE = re.compile(rb"\[(\[?)(/?)([a-zA-Z][\w-]*+)((?:[\s=/#][^\[\]]*+)?)\](\]?)")
_ATTRIBUTE = re.compile(rb"=\s*\S|/$")
_BARE_SHORTCODES = {
    *(b"gallery", b"playlist", b"audio", b"video", b"embed", b"tweet", b"youtube", b"slideshow"),
    *(b"divider", b"separator", b"spacer", b"clear", b"hr", b"toc", b"ad", b"ads", b"adsense"),
}
_HOLDS_NO_TEXT = re.compile(
    rb"\[(?<!\[\[)(vc_raw_html|vc_raw_js|et_pb_code|fusion_code|contact-form|embed|video|audio|youtube"
    rb"|vimeo|soundcloud|tweet)(?:\s[^\[\]]*+)?\](?:[^\[]++|\[contact-field[^\[\]]*+\])*+\[/\1\]"
)
"""Shortcodes around encoded markup, a form or a video's address."""
_ADDRESS = re.compile(rb"\s*https?://")
_EMBEDDED = re.compile(rb"http(?<=[\n\]]http)s?://[^\s<>\[\]]++(?=[ \t]*(?:\n|\[/|</div))")
"""An address on a line of its own, which WordPress shows as a video or a tweet."""
_LINE_FEED_IN_TAG = re.compile(rb"<[a-zA-Z][^<>\n]*+\n[^<>]*+>")


def namespace(names: Iterable[str]) -> str | None:
    """That of WordPress's own elements, in braces, if it is among `names`."""
    found = (name for name in names if _EXPORT.search(name) and "excerpt" not in name)
    return next((f"{{{name}}}" for name in found), None)


def plan(entry: Entry, size: int) -> Iterator[Share]:
    """Ranges of bytes that begin with a post. Each reader also reads the head of the file."""
    stream, step, start = entry.stream, entry.settings.unit_bytes, 0
    head = stream.peek(1)
    if not _EXPORT.search(head.decode("latin-1")) or encoding_of(head, entry.settings.encoding):
        return
    for near in range(step, size, step):
        stream.seek(near)
        if near > start and (border := _BORDER.search(stream.read(_SEARCH_BYTES))):
            yield Share(start, near + border.start(1), near + border.start(1) - start)
            start = near + border.start(1)
    yield Share(start, None, size - start)


def start(entry: Entry, header: Element, wp: str) -> ItemReader:
    """The reader of the items that follow `header`."""
    channel = children(children(header).get("channel"))
    site = text_of(channel.get("base_blog_url")) or text_of(channel.get("link")) or ""
    language, exported = text_of(channel.get("language")), seconds(text_of(channel.get("pubDate")))
    names = {
        text_of(author.find(f"{wp}author_login")): text_of(author.find(f"{wp}author_display_name"))
        for author in header.iter(f"{wp}author", f"{wp}wp_author")
    }
    own = ("post_type", "status", "post_password", "post_id")
    stamps = ("post_date", "post_date_gmt", "post_modified_gmt")
    keys = {tag: tag for tag in ("title", "link", "guid", "pubDate", _CREATOR)}
    keys |= {wp + name: name for name in own + stamps}

    def read(item: Element, place: str) -> Outcome:
        fields: dict[str, str] = {}
        categories, coauthors, content = [], [], None
        for child in item[:]:
            if (tag := child.tag) in keys:
                fields[keys[tag]] = (child.text or "").strip()
            elif tag == _CONTENT:
                content = child
            elif tag == "category":
                if (domain := child.get("domain", "category")) == "author":
                    coauthors.append(child.text)
                elif domain == "category":
                    categories.append(child)
        status = fields.get("status", "publish")
        kind = "attachment" if status == "inherit" else fields.get("post_type") or "post"
        if kind in _OWN_TYPES or not (categories or _ARTICLE_TYPE.fullmatch(kind)):
            return entry.skip(f"wordpress_{re.sub(r'[^a-z]+', '_', kind)[:20]}", place)

        # The guid outlasts a change of the site's address, but importers give many posts one.
        name, number = fields.get("guid"), fields.get("post_id")
        if number and not (name and name.endswith(f"={number}")):
            name = f"{site.rstrip('/')}/?p={number}"
        is_unique = bool(number and name and "://" in name)
        version = seconds(fields.get("post_modified_gmt")) or exported
        if status != "publish" or fields.get("post_password"):
            return withdrawal(entry, place, name if is_unique else None, version)
        # A scheduled post goes out with no change of its own, yet must outrank what it was.
        if version and fields.get("post_date_gmt", "") > fields.get("post_modified_gmt", "~"):
            version = seconds(fields["post_date_gmt"]) or version
        named = (name for name in map(text_of, categories) if name not in _NO_CATEGORY)
        return story(
            entry,
            place,
            name=name or None,
            is_unique=is_unique,
            title=without_tags(fields.get("title")),
            body=b"" if content is None else _shown(utf8_of(content).strip()),
            published=(fields.get("post_date"), fields.get("pubDate")),
            version=version,
            url=fields.get("link") or None,
            language=language,
            authors=[names.get(login) or login for login in coauthors or [fields.get(_CREATOR)]],
            section=next(named, None),
        )

    return read


def _shown(content: bytes) -> bytes:
    """A post's HTML as WordPress shows it: without shortcodes, and with its line breaks."""
    if b"http" in content:
        content = _EMBEDDED.sub(b"", b"\n%s\n" % content).strip()
    if b"[" in content:
        closed = set(re.findall(rb"\[/([\w-]+)\]", content))
        content = _HOLDS_NO_TEXT.sub(b"", content) if closed else content
        content = _SHORTCODE.sub(lambda code: _without_shortcode(code, closed), content)
    if b"\n" in content and b"<!-- wp:" not in content:  # blocks have their own paragraphs
        if b"<" in content:
            content = _LINE_FEED_IN_TAG.sub(lambda tag: tag[0].replace(b"\n", b" "), content)
        content = content.replace(b"\n", b"<br>")
    return content


def _without_shortcode(code: re.Match[bytes], closed: set[bytes]) -> bytes:
    """Nothing for a shortcode. Other words in brackets, such as [sic], stay."""
    opening, slash, name, rest, closing = code.groups()
    if opening and closing:  # how an author prints one
        return code[0][1:-1]
    is_code = slash or name in closed or name in _BARE_SHORTCODES or _ATTRIBUTE.search(rest)
    is_code = is_code or (name.islower() and _ADDRESS.match(rest))
    if not (is_code or (not rest and b"_" in name)):
        return code[0]
    return opening + (b"<br>" if name.endswith(b"caption") else b"") + closing

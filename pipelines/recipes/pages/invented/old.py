"""Pages in the layouts of about 2000: tables, `<font>`, pictures for links, often no headline."""

import random
import textwrap

from onoma.archives.page.labels import label_kind
from onoma.pipelines.recipes.pages.invented.writer import Writer
from onoma.pipelines.recipes.pages.marks import BODY, HEADLINE, SURELY_BODY, UNKNOWN, marked

_LINES = "<p>{}</p>|<center>{}</center>|<div>{}</div>|{}<br><br>|<p>{}<p>|{}<br>|{}<p>"
_PARAGRAPHS = "<p>{}</p>|<p>{}|{}<br><br>|{}<br>|<div>{}</div>|{}<p>|{}<p>|<dd>{}"
_CELL = "<table><tr><td>{}</td></tr></table>"
_PICTURE = '<img src="x.gif">'


class OldSite(Writer):
    """Sets one page."""

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self.size = chance.choice([2, 2, 3, 3, 3])
        self.is_bare = self.size == 3 and self.maybe(0.6)
        self.has_picture_links = self.maybe(0.4)
        self.has_rows = self.maybe(0.1)  # a row of a table for each line
        self.section = self.label("sections")
        self.subject = ""  # a word of the headline, which the text repeats

    def font(self, markup: str, change: int = 0) -> str:
        if self.is_bare and not change:
            return markup
        return f'<font face="Arial" size="{self.size + change}">{markup}</font>'

    def line(self, markup: str) -> str:
        return (_CELL if self.has_rows else self.pick(_LINES)).format(markup)

    def stressed(self, markup: str, changes: tuple[int, ...] = (0, 0, 0, -1)) -> str:
        """A line that is set off from the body, but not as large as most headlines."""
        look = self.pick("<b>{}</b>|<b>{}</b>|<b>{}</b>|<i>{}</i>|<b><i>{}</i></b>|{}")
        return self.line(self.font(look.format(markup), self.chance.choice(changes)))

    def prominent(self, text: str, rank: int) -> str:
        """`text` as a heading; rank 0 is a subheading and 2 the largest."""
        if self.maybe(0.2):
            level = max(1, 4 - rank - self.chance.randint(0, 1))
            return f"<h{level}>{text}</h{level}>"
        change = self.chance.randint(0, 1) + rank - 1 if rank else 0
        bold = change < 1 or self.maybe(0.75)
        return self.line(self.font(f"<b>{text}</b>" if bold else text, change))

    def menu(self) -> str:
        if self.has_picture_links:
            return f'<a href="x">{_PICTURE}</a><br>' * self.chance.randint(1, 9)
        if self.maybe(0.08):  # a script follows the clicks
            rows = (f"<b>{self.phrase(1, 2)}</b>" for _ in range(self.chance.randint(4, 9)))
            return f"<table><tr><td>{'<tr><td>'.join(map(self.font, rows))}</table>"
        links = self.links(14, (1, 2), self.pick(" ¦ |<br>|] [|<p>|<li>").replace("¦", "|"))
        return f"<div>{self.font(links.upper() if self.maybe(0.4) else links, -1)}</div>"

    def labelled_menus(self) -> str:
        label = self.pick("<b>{}</b><br>|<b>{}</b><br><br>|<p><b>{}</b></p>|<h4>{}</h4>|{}<br>")
        group = self.pick("{}{}<br>|{}{}<br>|<tr><td>{}</td></tr><tr><td>{}</td></tr>")
        change = self.chance.choice([-1, -1, 0, 0, 1])
        names = [
            self.label(self.pick("sections|furniture")) for _ in range(self.chance.randint(1, 4))
        ]
        names[-1] = self.section if self.maybe(0.2) else names[-1]
        groups = [group.format(label.format(self.font(n, change)), self.menu()) for n in names]
        return f"<table>{''.join(groups)}</table>" if "<tr>" in group else "".join(groups)

    def teasers(self) -> str:
        items = [self.line(f"<b>{self.phrase(1, 4).upper()}</b>")]
        if self.maybe(0.6):
            return items[0] + self.line(self.links(8, (3, 9), "<br>"))
        for _ in range(self.chance.randint(1, 4)):
            link = f'<a href="x"><b>{self.phrase(3, 8)}</b></a>'
            items.append(f"<p>{self.font(f'{link}<br>{self.prose(1)}', -self.maybe(0.5))}</p>")
        return "".join(items)

    def column(self) -> str:
        date = self.sometimes(0.4, self.stressed(self.date()))
        if self.maybe(0.45):
            return date + self.labelled_menus()
        notice = self.line(self.font(self.prose(2), -self.maybe(0.7)))
        notice = f"<marquee>{self.prose(1)}</marquee>" if self.maybe(0.15) else notice
        weather = self.line(self.font(f"<b>{self.label()}</b><br>{self.prose(2)}", -1))
        search = f"<form><b>{self.label()}</b><br><input name=q></form>"
        parts = [
            self.menu(),
            self.teasers(),
            self.menu() + notice,
            weather,
            search,
            self.labelled_menus(),
        ]
        parts += [self.line(self.phrase(1, 3)), self.prominent(self.label(), 1)]
        return date + "".join(self.chance.sample(parts, self.chance.randint(1, 4)))

    def footer(self) -> str:
        lines = [self.copyright()]
        if self.maybe(0.4):
            lines.append(f'{self.phrase(1, 7)}: <a href="x">info@example.gr</a>')
        if self.maybe(0.3):
            lines.append(f"{self.phrase(2, 3)} 12, 546 21 {self.phrase(1, 1)}, τηλ. 031 521621")
        text = self.font(self.pick("{}|{}|<b>{}</b>").format("<br>".join(lines)), -self.maybe(0.6))
        return self.sometimes(0.5, "<hr>") + self.sometimes(0.4, self.menu()) + self.line(text)

    def insert(self) -> str:
        """A list, table, box or quotation that is part of the body."""
        texts = [self.phrase(1, 7) for _ in range(self.chance.randint(2, 8))]
        texts = [text.lower() for text in texts] if self.maybe(0.3) else texts
        if self.maybe(0.25):  # results or prices, a line each
            results = (f"{text} {self.chance.randint(1, 999)}" for text in texts * 3)
            return f"<p>{self.font('<br>'.join(results))}</p>"
        if self.maybe(0.3):
            return f"<ul><li>{'<li>'.join(map(self.font, texts))}</ul>"
        if self.maybe(0.3):
            return f"<blockquote><p>{self.font(self.prose(1))}</p>— {texts[0]}</blockquote>"
        if self.maybe(0.4):
            return _CELL.format(self.prominent(texts[0], 0) + self.font(self.prose(4)))
        rows = [[text[:20], *map(str, self.chance.sample(range(900), 2))] for text in texts]
        return (
            f"<table>{''.join('<tr><td>' + '<td>'.join(map(self.font, r)) for r in rows)}</table>"
        )

    def first_paragraph(self, text: str) -> str:
        first, _, rest = text.partition(" ")
        forms = [text, f"<b>{text}</b>", f"<b>{text[0]}</b>{text[1:]}", f"{first.upper()} {rest}"]
        forms += [f"<font size=6>{text[0]}</font>{text[1:]}", f"<b>{first.upper()}</b> {rest}"]
        return self.chance.choices(forms, [8, 3, 3, 2, 1, 1])[0]

    def body(self, most: int = 20) -> str:
        count = min(most, self.chance.choice([1, 1, 1, 2, 2, 3, 3, 4, 6, 9, 14, 20]))
        texts = [self.prose(self.chance.choice([1, 2, 4])) for _ in range(count)]
        texts[0] = texts[0].replace(" ", f" {self.subject} ", 1)
        if self.maybe(0.06):
            wrapped = "\n\n".join(textwrap.fill(text, 72) for text in texts)
            return marked(f"<pre>{wrapped}</pre>", BODY)
        if self.maybe(0.08):  # one <font> for all, which the first paragraph's end may close
            return marked(f"<p>{self.font('<p>'.join(texts))}", BODY)
        form, is_interview = _CELL if self.has_rows else self.pick(_PARAGRAPHS), self.maybe(0.08)
        subheading, rank = self.pick("<b>{}</b>|<b>{}</b>|{}"), self.chance.choice([0, 0, 0, 1])
        pieces = [form.format(self.font(self.first_paragraph(texts[0])))]
        for text in texts[1:]:
            if is_interview:
                pieces.append(form.format(self.font(f"<b>- {self.phrase(4, 20)};</b>")))
            elif self.maybe(0.2):
                for _ in range(self.chance.choice([1, 1, 1, 1, 4])):  # a subheading, or a list
                    words = self.phrase(1, 3).upper() if self.maybe(0.2) else self.phrase(1, 6)
                    pieces.append(form.format(self.font(subheading.format(words), rank)))
            if self.maybe(0.06):
                pieces.append(self.insert())
            pieces.append(form.format(self.font(self.sometimes(0.05, "* ") + text)))
        pieces = [marked(piece, BODY) for piece in pieces]
        if self.maybe(0.2):
            caption = self.font(self.pick("{}|<i>{}</i>|<b>{}</b>").format(self.phrase(4, 16)), -1)
            photo = _CELL.format(f"{_PICTURE}<br>{caption}")
            pieces.insert(self.chance.randrange(len(pieces)), photo)
        return "".join(pieces)

    def credits(self) -> str:
        """A dateline, a by-line, both or neither."""
        city = self.label("datelines").upper() + self.pick("|||,|.")
        dateline = marked(self.stressed(city, (0, 0, 0, 0, -1)), SURELY_BODY)
        byline = self.stressed(self.byline(), (0, 0, 0, -1, 1))
        if self.maybe(0.15):  # who the author is
            role = self.phrase(2, 7)
            byline += marked(self.stressed(role.lower() if self.maybe(0.6) else role), UNKNOWN)
        together = marked(self.stressed(f"{city} {self.byline()}"), UNKNOWN)
        forms = ["", byline, dateline, dateline + byline, byline + dateline, together]
        return self.chance.choices(forms, [10, 8, 2, 2, 0.5, 1])[0]

    def ending(self) -> str:
        signature = self.stressed(self.name(self.maybe(0.8)))
        agencies = self.line(self.font(f"({self.word().upper()}, {self.phrase(1, 2)})"))
        footnote = self.stressed(f"* {self.prose(1)}")
        letter = self.line(self.font(f"{self.word(2).title()}, {self.date()}"))
        close = [self.pick("Με τιμή|Με εκτίμηση,|Φιλικά"), self.name(self.maybe(0.5))]
        close += [self.phrase(1, 4) for _ in range(self.chance.randint(0, 2))]
        signed = self.line(self.font("<br>".join(close[self.maybe(0.4) :])))
        forms = ["", *(marked(form, BODY) for form in (signature, agencies, footnote, signed))]
        return self.chance.choices([*forms, marked(letter, UNKNOWN)], [12, 5, 1, 1, 1, 1])[0]

    def head(self, headline: str) -> str:
        head = ""
        if headline:
            text = marked(headline, HEADLINE)
            is_label = len(headline.split()) < 3 and headline.isupper()
            head = self.prominent(text, self.chance.choice([0, 0, 1, 1, 1, 2, 2][2 * is_label :]))
            if self.maybe(0.15):  # a style sheet, which is not seen, makes it stand out
                head = f'<div class="{self.pick("title|heading|titlos|t1")}">{text}</div>'
            elif self.maybe(0.2):
                head = f"<span class=s1>{text}</span><br><br>"
            elif self.maybe(0.06):
                head = self.prominent(f'<a href="x">{text}</a>', self.chance.randint(1, 2))
            if self.maybe(0.25):  # a kicker
                head = self.line(self.font(self.phrase(1, 4).upper(), -self.maybe(0.5))) + head
            if self.maybe(0.25):
                head += self.stressed(marked(self.phrase(6, 18), BODY), (0,))
        # A section's banner may outdo the headline. Alone, an unknown one cannot be told from it.
        if self.maybe(0.2) and (headline or label_kind(self.section)):
            name = self.section.upper() if self.maybe(0.7) else self.section.capitalize()
            banner = self.prominent(name, self.chance.randint(0, 2))
            head = (_CELL.format(banner) if not headline or self.maybe(0.5) else banner) + head
        if self.maybe(0.25):
            date = self.stressed(self.date(), (0, -1))
            head = self.chance.choice([date + head, head + date])
        if self.maybe(0.12):  # breadcrumbs
            arrow = self.pick(" | &gt; | » ")
            trail = self.links(3, (1, 2), arrow) + arrow + (headline or self.section)
            head = self.line(self.font(trail)) + head
        return self.sometimes(0.3, _PICTURE) + head

    def story(self, headline: str) -> str:
        head, body = self.head(headline), self.credits() + self.body() + self.ending()
        body = f"<span class=s2>{body}</span>" if "class=s1" in head else body
        # A column of short items, whose headings may be as large as its own.
        rule = self.sometimes(0.5, "<hr>")
        rank = self.chance.randint(0, 2 if headline else 1)
        for _ in range(self.chance.randint(1, 5) if self.maybe(0.15) else 0):
            heading = self.phrase(1, 6).upper() if self.maybe(0.25) else self.phrase(1, 6)
            body += rule + self.prominent(marked(heading, BODY), rank) + self.body(most=2)
        if self.has_rows:
            return (head + body).replace("</table><table>", "")
        if self.maybe(0.4):
            return f"<table><tr><td>{head}</td></tr><tr><td>{body}</td></tr></table>"
        return _CELL.format(head + body) if self.maybe(0.2) else head + body

    def page(self) -> str:
        headline = self.sometimes(0.58, self.headline())
        self.subject = self.sometimes(0.9, max(headline.lower().split(), key=len, default=""))
        headline = headline.upper() if self.maybe(0.25) else headline
        story, paper = self.story(headline), self.paper
        title = self.pick(
            f"{paper}|{paper}|{paper} - {self.date()}|{paper} Online - {self.section}|"
        )
        if headline and self.maybe(0.3):
            title = self.pick(f"{headline}|{paper} - {headline}")
        if self.maybe(0.92):
            story += self.sometimes(0.2, self.teasers()) + self.sometimes(0.3, self.menu())
            top = self.sometimes(0.45, self.pick(f"{self.prominent(paper, 2)}|<h1>{paper}</h1>"))
            top += self.sometimes(0.4 if top else 0.1, self.line(self.phrase(3, 7)))
            top += self.sometimes(0.35, self.line(self.date())) + self.sometimes(0.5, self.menu())
            foot = self.sometimes(0.85, self.footer())
            if self.maybe(0.72):
                if self.maybe(0.25):
                    story, foot = story + foot, ""
                left, right = (
                    self.sometimes(0.85, self.column()),
                    self.sometimes(0.3, self.column()),
                )
                if self.maybe(0.15):  # layers, which a style sheet places
                    story = "".join(f"<div id=L>{part}</div>" for part in (left, story, right))
                else:
                    story = f"<table><tr><td>{left}</td><td>{story}</td><td>{right}</td></table>"
                    top = _CELL.format(top)
            else:
                top += self.sometimes(0.5, "<hr>")
                top += self.sometimes(0.5 if headline else 1, self.menu())
            story = top + story + foot
        return f"<html><head><title>{title}</title></head><body>{story}</body></html>"

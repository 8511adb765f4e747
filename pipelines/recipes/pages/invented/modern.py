"""Plain pages of today, with what can pass for their article: offers, copies, a second story."""

import random

from onoma.pipelines.recipes.pages.invented.writer import Writer
from onoma.pipelines.recipes.pages.marks import BODY, HEADLINE, MARK, SURELY_BODY, UNKNOWN, marked

MISLEADING = (
    "comments|comment-on|sidebar|sidebar-left|related|share|ad-free|widget|social|nav-open|modal|"
    "paywall|subscriber|author|meta|gallery|promo|footer-fixed|card|hidden|menu|teaser|photo"
)
"""Classes that a site may well give to an element around its article."""


class ModernSite(Writer):
    """Sets one page."""

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self.is_semantic = self.maybe(0.7)
        self.level = chance.choice([1, 1, 1, 1, 2])

    def box(self, markup: str, names: str, tag: str = "div") -> str:
        """`markup` in an element whose class may say what it is."""
        tag = tag if self.is_semantic else "div"
        return f'<{tag} class="{self.pick(names) if self.maybe(0.85) else "x"}">{markup}</{tag}>'

    def wrapped(self, markup: str) -> str:
        return self.box(markup, MISLEADING) if self.maybe(0.15) else markup

    def menu(self) -> str:
        return self.box(f"<ul><li>{self.links(12, (1, 2), '<li>')}</ul>", "menu|nav", "nav")

    def teasers(self) -> str:
        heading = self.pick(f"Related|Read more|Διαβάστε επίσης|{self.phrase(1, 3)}")
        cards = [f"<h3>{heading}</h3>"]
        for _ in range(self.chance.randint(1, 8)):
            link, text = f'<a href="x">{self.phrase(3, 8)}</a>', self.prose(2).rstrip(".")
            cards.append(f"<div><h4>{link}</h4><p>{text}{self.pick('...|.')}</p></div>")
        return self.box(
            "".join(cards), "related|more-stories|widget|latest", self.pick("aside|div")
        )

    def offer(self) -> str:
        call = self.pick("Subscribe|Sign up|Γίνετε συνδρομητής|Suscríbete|Join|Assine")
        lines = self.sometimes(0.7, f"<h3>{self.phrase(2, 6)}</h3>") + f"<p>{call} {self.prose(2)}"
        lines += self.sometimes(0.6, f'<p>{self.phrase(2, 4)}? <a href="x">Sign in</a>.</p>')
        return self.box(lines, "paywall|subscribe-box|regwall|piano-offer|newsletter")

    def afterword(self) -> str:
        comments = "".join(
            f"<div><b>{self.phrase(1, 2)}</b><div>{self.date()}</div><p>{self.prose(4)}</p></div>"
            for _ in range(self.chance.randint(1, 12))
        )
        parts = [f'<div id="comments">{comments}</div>', self.teasers(), self.offer()]
        for name in ("author-bio", "share", "promo"):
            parts.append(f'<div class="{name}"><p>{self.prose(2)}</p></div>')
        return "".join(self.chance.sample(parts, self.chance.randint(0, 2)))

    def paragraphs(self, count: int) -> str:
        pieces = []
        for number in range(count):
            if number and self.maybe(0.15):
                pieces.append(marked(f"<h{self.level + 1}>{self.phrase(1, 6)}</h2>", BODY))
            if number and self.maybe(0.06):
                items = (self.phrase(1, 9) for _ in range(self.chance.randint(2, 6)))
                pieces.append(marked(f"<ul><li>{'<li>'.join(items)}</ul>", BODY))
            if number and self.maybe(0.05):
                pieces.append(f'<p><b>Read also:</b> <a href="x">{self.phrase(4, 9)}</a></p>')
            pieces.append(marked(f"<p>{self.prose(self.chance.choice([1, 2, 4]))}</p>", BODY))
        return "".join(pieces)

    def head(self, headline: str, standfirst: str) -> str:
        head = self.sometimes(0.2, self.box(self.phrase(1, 3), "kicker|section|label"))
        if headline:
            head += f"<h{self.level}>{marked(headline, HEADLINE)}</h{self.level}>"
        if standfirst:
            tag = self.pick("p|p|h2|div")
            name = self.pick("standfirst|subtitle|summary|lead|dek|x")
            head += f'<{tag} class="{name}">{marked(standfirst, SURELY_BODY)}</{tag}>'
        head = self.box(head, "article-header|head", "header") if self.maybe(0.4) else head
        head += self.sometimes(0.4, self.box(self.byline(), "byline|author|meta", "p"))
        head += self.sometimes(0.4, self.box(self.date(), "date|meta", "p"))
        caption = f'<img src="x">{self.box(self.prose(1), "caption", "figcaption")}'
        return head + self.sometimes(0.3, self.box(caption, "photo|media", "figure"))

    def live_posts(self) -> str:
        tag, name = self.pick("article|article|div|li"), self.pick("live-post|post|entry|update|x")
        has_headings, has_links = self.maybe(0.7), self.maybe(0.6)
        posts = []
        for number in range(self.chance.randint(3, 15)):
            top = marked(f"<time>{23 - number}:{self.chance.randint(10, 59)}</time>", UNKNOWN)
            top += marked(f"<h{self.level + 1}>{self.phrase(2, 8)}</h2>", BODY) * has_headings
            text = self.paragraphs(self.chance.choice([1, 1, 2, 3]))
            links = '<footer><a href="#">Share</a></footer>' * has_links
            posts.append(
                f'<{tag} class="{name}"><header>{top}</header><div>{text}</div>{links}</{tag}>'
            )
        return self.box("".join(posts), "live-feed|liveblog|timeline|posts")

    def body(self) -> str:
        names = "entry-content|text|article-body"
        if self.maybe(0.12):
            return self.box(self.paragraphs(self.chance.randint(1, 2)) + self.offer(), names)
        text = self.paragraphs(self.chance.choice([1, 1, 2, 3, 4, 6, 9, 14]))
        body = self.wrapped(self.box(text, names))
        if self.maybe(0.08):
            hiding = self.pick('hidden|style="display:none"|class="d-none"')
            body += f"<div {hiding}>{self.box(MARK.sub('', text), names)}</div>"
        return body

    def story(self, headline: str, standfirst: str) -> str:
        head = self.head(headline, standfirst)
        if self.maybe(0.14):
            return self.box(head + self.live_posts(), "article|live", self.pick("article|div"))
        frame = self.box("{}", "article|post|story", "article")
        story = frame.format(head + self.body())
        for _ in range(self.chance.randint(1, 2) if headline and self.maybe(0.16) else 0):
            second = self.head(self.headline(), self.sometimes(0.3, self.prose(1))) + self.body()
            story += frame.format(MARK.sub("", second))
        return story

    def page(self) -> str:
        headline = self.sometimes(0.94, self.headline())
        standfirst = self.sometimes(0.4, self.pick(f"{self.prose(2)}|{self.phrase(8, 22)}"))
        title = self.chance.choice([headline, f"{headline} | {self.paper}", self.paper])
        head = f"<title>{title}</title>"
        head += self.sometimes(0.4, f'<meta property="og:title" content="{headline}">')
        head += self.sometimes(0.4, f'<meta name="description" content="{standfirst}">')
        main = self.wrapped(self.story(headline, standfirst)) + self.afterword()
        if self.maybe(0.9):
            logo = self.sometimes(0.3, self.pick("<h1>{}</h1>|<div>{}</div>").format(self.paper))
            top = self.box(logo + self.menu(), "header|masthead", "header")
            foot = self.sometimes(0.5, self.menu()) + f"<p>{self.copyright()}</p>"
            main = self.wrapped(self.box(main, "main|content", "main"))
            main = (
                top + main + self.sometimes(0.3, self.teasers()) + self.box(foot, "foot", "footer")
            )
        return f"<html><head>{head}</head><body>{main}</body></html>"

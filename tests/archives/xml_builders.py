"""Small feeds, wire items and scans, laid out as their specifications say."""

from xml.sax.saxutils import quoteattr

WXR_START = """<?xml version="1.0" encoding="UTF-8" ?>
<!-- This is a WordPress eXtended RSS file. It has no <item> yet. -->
<rss version="2.0" xmlns:excerpt="http://wordpress.org/export/1.2/excerpt/"
  xmlns:content="http://purl.org/rss/1.0/modules/content/"
  xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:wp="http://wordpress.org/export/1.2/">
<channel><title>Νέα</title><link>https://news.example</link><language>el</language>
<pubDate>Mon, 02 Apr 2012 10:00:00 +0000</pubDate>
<wp:author><wp:author_login>alyra</wp:author_login>
<wp:author_display_name><![CDATA[Άννα Λύρα]]></wp:author_display_name></wp:author>
"""
WXR_END = "</channel></rss>\n"


def post(number, content, title="Τίτλος", **fields):
    """An item of WXR, with the fields that WordPress 6 writes."""
    stamps = ("post_date_gmt", "post_modified", "post_modified_gmt")
    fields = (
        {"post_id": number, "post_date": "2012-03-26 01:30:00"}
        | dict.fromkeys(stamps, "2012-03-25 22:30:00")
        | {"comment_status": "open", "ping_status": "open", "post_name": f"story-{number}"}
        | {"status": "publish", "post_parent": 0, "menu_order": 0, "post_type": "post"}
        | {"post_password": "", "is_sticky": 0}
        | fields
    )
    own = "".join(f"<wp:{key}><![CDATA[{value}]]></wp:{key}>\n" for key, value in fields.items())
    return f"""<item><title><![CDATA[{title}]]></title>
<link>https://news.example/story-{number}/</link>
<pubDate>Sun, 25 Mar 2012 22:30:00 +0000</pubDate><dc:creator><![CDATA[alyra]]></dc:creator>
<guid isPermaLink="false">https://news.example/?p={number}</guid><description></description>
<content:encoded><![CDATA[{content}]]></content:encoded>
<excerpt:encoded><![CDATA[Περίληψη]]></excerpt:encoded>
{own}<category domain="post_tag" nicename="a"><![CDATA[Ετικέτα]]></category>
<category domain="category" nicename="b"><![CDATA[Πολιτική]]></category>
<wp:postmeta><wp:meta_key>_edit_last</wp:meta_key><wp:meta_value>1</wp:meta_value></wp:postmeta>
<wp:comment><wp:comment_content><![CDATA[Σχόλιο]]></wp:comment_content></wp:comment>
</item>
"""


def wxr(*posts):
    return (WXR_START + "".join(posts) + WXR_END).encode()


def nitf(name, content, docdata="", version=1):
    return f"""<nitf baselang="el"><head><title>slug</title><docdata {docdata}>
<doc-id id-string="{name}"/><du-key version="{version}"/>
<date.issue norm="20120325T233000-0500"/></docdata><pubdata position.section="Κόσμος"/></head>
<body><body.head><hedline><hl1>Τίτλος</hl1></hedline>
<byline>By Ann Lee<byttl>Staff Writer</byttl></byline></body.head>
<body.content>{content}</body.content></body></nitf>
"""


def g2_item(name, text, version=1, status="usable", kind="text"):
    return f"""<newsItem guid="{name}" version="{version}" xml:lang="el">
<itemMeta><itemClass qcode="ninat:{kind}"/><versionCreated>2012-03-27T10:00:00Z</versionCreated>
<firstCreated>2012-03-25T23:30:00-05:00</firstCreated><pubStatus qcode="stat:{status}"/></itemMeta>
<contentMeta><creator><name>Ann Lee</name></creator><subject qcode="x:1"><name>Κόσμος</name>
</subject><headline role="hrol:short">Τ</headline><headline>Τίτλος</headline></contentMeta>
<contentSet><inlineXML><html xmlns="http://www.w3.org/1999/xhtml"><head><title>slug</title></head>
<body><p>{text}</p></body></html></inlineXML></contentSet></newsItem>
"""


def g2(*items):
    start = '<newsMessage xmlns="http://iptc.org/std/nar/2006-10-01/"><header/><itemSet>'
    return f"{start}{''.join(items)}</itemSet></newsMessage>".encode()


def newsml_1(text, version=1, status="Usable", inner=""):
    return f"""<NewsItem><Identification><NewsIdentifier><ProviderId>wire.example</ProviderId>
<DateId>20120325</DateId><NewsItemId>7</NewsItemId><RevisionId>{version}</RevisionId>
</NewsIdentifier></Identification><NewsManagement><FirstCreated>20120325T233000-0500</FirstCreated>
<Status FormalName="{status}"/></NewsManagement><NewsComponent>
<TopicSet><Topic><Description Variant="Name">Κόσμος</Description></Topic></TopicSet>
<NewsLines><HeadLine>Τίτλος</HeadLine><ByLine>Ann Lee</ByLine></NewsLines>
<DescriptiveMetadata><Language FormalName="el"/></DescriptiveMetadata>
<NewsComponent><Role FormalName="Caption"/><ContentItem><MediaType FormalName="Text"/>
<DataContent>Λεζάντα</DataContent></ContentItem></NewsComponent>
<ContentItem><MediaType FormalName="Text"/><DataContent><p>{text}</p></DataContent></ContentItem>
{inner}</NewsComponent></NewsItem>"""


def alto(blocks, confidence=0.8, more=""):
    """`blocks` has each block's lines by its id. Words are called b1.1, b1.2 and so on."""
    parts = []
    for name, text in blocks.items():
        numbers = iter(range(1, 10**6))
        lines = (
            "<SP/>".join(
                word
                if word.startswith("<")
                else f'<String ID="{name}.{next(numbers)}" CONTENT={quoteattr(word)} '
                f'WC="{confidence}"/>'
                for word in (line.split("|") if "<" in line else line.split())
            )
            for line in text.split("\n")
        )
        inner = "".join(f"<TextLine>{line}</TextLine>" for line in lines)
        parts.append(f'<TextBlock ID="{name}">{inner}</TextBlock>')
    return (
        f'<?xml version="1.0"?><alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">{more}'
        f'<Layout><Page ID="P"><PrintSpace>{"".join(parts)}</PrintSpace></Page></Layout></alto>'
    ).encode()


def div(kind, *inner, **attributes):
    listed = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f'<div TYPE="{kind}"{listed}>{"".join(inner)}</div>'


def area(page, begin, end=None):
    until = f' END="{end}"' if end else ""
    return f'<fptr><area FILEID="ocr{page}" BETYPE="IDREF" BEGIN="{begin}"{until}/></fptr>'


def mods(name, content):
    return (
        f'<dmdSec ID="{name}"><mdWrap><xmlData><mods xmlns="http://www.loc.gov/mods/v3">'
        f"{content}</mods></xmlData></mdWrap></dmdSec>"
    )


def mets(locations, logical="", day="1922-09-03", records="", on_page=None, links=""):
    issue = "<titleInfo><title>Εμπρός</title></titleInfo>"
    issue += f"<originInfo><dateIssued>{day}</dateIssued></originInfo>"
    files = pages = ""
    for n, location in enumerate(locations, 1):
        files += f'<file ID="img{n}"><FLocat xlink:href="{n}.jp2"/></file>'
        files += f'<file ID="ocr{n}"><FLocat xlink:href="{location}"/></file>'
        own = f'<fptr FILEID="img{n}"/><fptr FILEID="ocr{n}"/>'
        pages += div("page", own, (on_page or {}).get(n, ""), ID=f"page{n}", ORDER=n)
    return f"""<?xml version="1.0"?>
<mets xmlns="http://www.loc.gov/METS/" xmlns:xlink="http://www.w3.org/1999/xlink">
{mods("issue", issue)}{records}<fileSec><fileGrp>{files}</fileGrp></fileSec>
<structMap TYPE="PHYSICAL">{div("physSequence", pages)}</structMap>
<structMap TYPE="LOGICAL">{div("ISSUE", logical, DMDID="issue")}</structMap>
<structLink>{links}</structLink></mets>""".encode()


PAGES = [
    {"h": "Η ΣΜΥΡΝΗ", "a": "Ο Βενι-\nζέλος έφτασε χθες\nστο Παρίσι και θα συναν-", "ad": "ΚΑΦΕΣ"},
    {"b": "τήσει τον Πουανκαρέ.", "by": "Κ. Αθάνατος", "c": "Βρέχει στην Πάτρα."},
]
ARTICLES = (
    div(
        "SECTION",
        div(
            "ARTICLE",
            div("HEADING", div("TITLE", area(1, "h"))),
            div("BODY", div("TEXT", area(1, "a")), div("TEXT", area(2, "b"))),
            div("AUTHOR", area(2, "by")),
            ID="one",
        ),
        LABEL="Εξωτερικά",
    )
    + div("ADVERTISEMENT", area(1, "ad"), ID="ad")
    + div("ARTICLE", area(2, "c"), ID="two")
)


def issue(folder="", day="1922-09-03", mets_name="19220903-mets.xml"):
    """Path -> content, for an issue of two pages, two articles and an advertisement."""
    files = {f"{folder}text/{n}.xml": alto(blocks) for n, blocks in enumerate(PAGES, 1)}
    locations = [f"file://./text/{n}.xml" for n in (1, 2)]
    return files | {folder + mets_name: mets(locations, ARTICLES, day)}


PAGE_XML = """<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">
<Page><ReadingOrder><OrderedGroup><RegionRefIndexed index="10" regionRef="r1"/>
<RegionRefIndexed index="2" regionRef="r2"/></OrderedGroup></ReadingOrder>
<TextRegion id="r1"><TextLine><TextEquiv index="2"><Unicode>λάθος</Unicode></TextEquiv>
<TextEquiv index="1" conf="0.5"><Unicode>Ο Βενι¬</Unicode></TextEquiv></TextLine>
<TextLine><Word><TextEquiv><Unicode>ζέλος</Unicode></TextEquiv></Word>
<Word><TextEquiv><Unicode>έφτασε.</Unicode></TextEquiv></Word></TextLine>
<TextEquiv><Unicode>Ο Βενι¬ ζέλος έφτασε.</Unicode></TextEquiv></TextRegion>
<TextRegion id="r2"><TextEquiv><Unicode>Η ΣΜΥΡΝΗ</Unicode></TextEquiv></TextRegion>
</Page></PcGts>""".encode()
HOCR = """<html><head><meta name="ocr-system" content="x"></head><body>
<div class="ocr_page"><p class="ocr_par"><span class="ocr_header">Η ΣΜΥΡΝΗ</span></p>
<p class="ocr_par"><span class="ocr_line"><span class="ocrx_word" title="x_wconf 50">Ο</span>
<span class="ocrx_word" title="bbox 0 0 1 1; x_wconf 50"><em>Βενι-</em></span></span>
<span class="ocr_line">ζέλος έφτασε.</span></p></div></body></html>""".encode()

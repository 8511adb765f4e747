"""Feeds and scans: words kept, CPU time beside lxml alone, and memory on a large export."""

import itertools
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from xml.sax.saxutils import escape

from lxml import etree

from benchmarks.common import DATA, Figure, cpu_seconds, json_lines, report
from onoma.archives import ReadSettings, Record, Unit, list_files, read_articles, read_unit
from tests.archives import xml_builders

SCANS = ("british-library-1824", "bnf-europeana", "chronicling-america")
WIRES = {
    "a file for each NITF item": "pa5.xml",
    "a file for each G2 item": "tag_reuters.com_2014_newsml_KBN0FL0NN_version_5",
}
WRAPPED = "NITF items in one file"
PEAK = """import sys
from onoma.archives import read_articles
print(sum(1 for _ in read_articles(sys.argv[1:])))
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))"""


def records(path: Path) -> list[Record]:
    outcomes = (o for file in list_files([path]) for o in read_unit(Unit(file), ReadSettings()))
    return [outcome for outcome in outcomes if isinstance(outcome, Record)]


def with_onoma(path: Path) -> None:
    for file in list_files([path]):
        for _ in read_unit(Unit(file), ReadSettings()):
            pass


def to_articles(path: Path) -> None:
    for _ in read_articles([path]):
        pass


def with_lxml(files: list[Path]) -> None:
    for file in files:
        try:
            etree.parse(file)
        except (etree.XMLSyntaxError, OSError):  # the second for bad bytes
            continue


def advertised(mets: Path) -> set[tuple[str, str]]:
    """The file and id of each word in an advertisement, found without Onoma's reader."""
    root, link, words = etree.parse(mets), "{http://www.w3.org/1999/xlink}href", set()
    divs = [div for div in root.iter("{*}div") if div.get("TYPE").startswith("ADVERT")]
    names = {f"#{div.get('ID')}" for div in divs}
    for group in root.iter("{*}smLinkGrp"):
        if group[0].get(link) in names:
            divs += [root.find(f".//*[@ID='{e.get(link)[1:]}']") for e in group[1:] if e.get(link)]
    for area in (area for div in divs for area in div.iter("{*}area") if area.get("BEGIN")):
        location = root.find(f".//*[@ID='{area.get('FILEID')}']")[0].get(link)
        page = mets.parent / location.removeprefix("file://")
        elements = list(etree.parse(page).iter("{*}*"))
        ids = [element.get("ID") for element in elements]
        span = elements[
            ids.index(area.get("BEGIN")) : ids.index(area.get("END") or area.get("BEGIN")) + 1
        ]
        words |= {(page.name, word.get("ID")) for e in span for word in e.iter("{*}String")}
    return words


def words_kept(folder: Path) -> float:
    """Words in the documents, in percent of ALTO's. The halves of a broken word count as one."""
    skipped = set().union(*map(advertised, folder.rglob("*[mM][eE][tT][sS].xml")))
    count = 0
    for file in folder.rglob("*.xml"):
        if b"<alto" in file.read_bytes()[:200]:
            for word in etree.parse(file).iter("{*}String"):
                is_whole = word.get("SUBS_TYPE") != "HypPart2" and word.get("CONTENT").strip()
                count += bool(is_whole) and (file.name, word.get("ID")) not in skipped
    return 100 * sum(len(f"{r.title or ''} {r.content}".split()) for r in records(folder)) / count


def write_export(path: Path, size: int, texts: list[str]) -> None:
    """A WordPress export of `size` bytes. Half of its posts are in blocks."""
    block = "<!-- wp:paragraph -->\n<p>{}</p>\n<!-- /wp:paragraph -->"
    bodies = [
        "\n\n".join((block if number % 2 else "{}").format(line) for line in text.split("\n")[1:])
        for number, text in enumerate(texts)
    ]
    with path.open("wb") as file:
        file.write(xml_builders.WXR_START.encode())
        for number, body in enumerate(itertools.cycle(bodies)):
            file.write(xml_builders.post(number, body, f"Τίτλος {number}").encode())
            if file.tell() >= size:
                break
        file.write(xml_builders.WXR_END.encode())


def write_wrapped(path: Path, samples: Path) -> None:
    """Each sample of NITF twenty times over, inside one root."""
    items = []
    for file in sorted(samples.glob("*.xml")):
        with suppress(etree.XMLSyntaxError, OSError):
            if etree.QName(root := etree.parse(file).getroot()).localname == "nitf":
                items.append(etree.tostring(root, encoding="utf-8"))
    path.write_bytes(b"<items>%s</items>" % b"\n".join(items * 20))


def settled_seconds(work: Callable[[], None]) -> float:
    """Its time after a run of itself: glibc tidies a freed tree only when next asked for memory."""
    work()
    return cpu_seconds(work)


def peak_kilobytes(path: Path) -> int:
    return int(subprocess.check_output([sys.executable, "-c", PEAK, path]).split()[1])


def measure(quick: bool) -> Iterator[Figure]:
    texts = [escape(row["text"]) for row in json_lines(DATA / "el/news-documents.jsonl.gz")]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for archive in (*(DATA / "scans").iterdir(), *(DATA / "feeds").iterdir()):
            with tarfile.open(archive) as tar:
                tar.extractall(folder / archive.name.removesuffix(".tar.gz"), filter="data")
        for name in SCANS:
            yield Figure(f"Words kept, {name}", words_kept(folder / name), "%", 99)

        (folder / "wordpress").mkdir()
        write_export(folder / "wordpress/a.xml", 10**7 if quick else 10**8, texts)
        for other in ("superdesk-wire-samples/*.json", "iptc-newsml-g2/LICENSE"):
            for file in folder.glob(other):
                file.unlink()
        names = (*SCANS, "page-reichsanzeiger", "wordpress", "wordpress-wxr", "rss-atom")
        for name, sample in WIRES.items():
            (folder / name).mkdir()
            for number in range(300):
                shutil.copy(
                    folder / "superdesk-wire-samples" / sample, folder / name / f"{number}.xml"
                )
        (folder / WRAPPED).mkdir()
        write_wrapped(folder / WRAPPED / "a.xml", folder / "superdesk-wire-samples")
        for name in (*names, "superdesk-wire-samples", "iptc-newsml-g2", *WIRES, WRAPPED):
            path = folder / name
            files = [file for file in path.rglob("*") if file.is_file()]
            works = partial(with_lxml, files), partial(with_onoma, path), partial(to_articles, path)
            rounds = [[settled_seconds(work) for work in works] for _ in range(3 if quick else 7)]
            theirs, ours, stripped = map(min, zip(*rounds, strict=True))
            goals = {"must": 3, "aim": 1.5, "lower_is_better": True}
            yield Figure(f"CPU time beside lxml, {name}", ours / theirs, "×", **goals)
            yield Figure("The same, with HTML stripped and by-lines found", stripped / theirs, "×")

        peaks = []
        for size in (2 * 10**6, 2 * 10**7) if quick else (2 * 10**8, 2 * 10**9):
            write_export(folder / "wordpress/a.xml", size, texts)
            peaks.append(peak_kilobytes(folder / "wordpress/a.xml"))
            yield Figure(
                f"Memory on a WordPress export of {size // 10**6} MB", peaks[-1] / 1024, "MB"
            )
        yield Figure("The one against the other", peaks[1] / peaks[0], "×", 1.2, None, True)


if __name__ == "__main__":
    report(measure)

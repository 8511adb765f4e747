"""Which files make an issue of a scanned newspaper: a METS file, and the OCR that it names.

No name tells a METS file from other XML, so some files have to be opened. A folder of a million
wire items must not cost a million requests every night, so only a few of each folder are.
"""

import html
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from onoma.archives.markup import as_utf8, root_name

PAGE_ROOTS = ("alto", "PcGts")
_XML_NAME = re.compile(r"\.(?:xml|alto|mets|hocr)(?:\.gz)?$", re.IGNORECASE)
_LOCATION = re.compile(rb"FLocat\s[^<>]*?(?:href|LOCREF)\s*=\s*(?:\"([^\"<]*)\"|'([^'<]*)')")
_ARTICLE = re.compile(rb"TYPE=[\"'](?i:article)[\"']")
_USUAL_FOLDERS = ("", "alto/", "ALTO/", "text/", "ocr/", "FULLTEXT/")
_ZEROS = str.maketrans("123456789", "0" * 9)
_SHAPES_TRIED = 8
"""Libraries name a folder's XML in up to four ways."""


class Claim(NamedTuple):
    """A METS file, and the XML files that it names."""

    path: str
    locations: tuple[str, ...]
    has_articles: bool

    @classmethod
    def of(cls, path: str, content: bytes) -> "Claim":
        """That of the METS file at `path`, which may be cut off."""
        content = as_utf8(content)
        found = (double or single for double, single in _LOCATION.findall(content))
        named = dict.fromkeys(html.unescape(name.decode(errors="replace")) for name in found)
        return cls(path, tuple(filter(may_be_scan, named)), bool(_ARTICLE.search(content)))

    def files(self, exists: Callable[[str], bool]) -> list[str | None]:
        """The path of each file that it names; None for one that is absent."""
        return [next(filter(exists, places(self.path, name)), None) for name in self.locations]


def may_be_scan(name: str) -> bool:
    """Whether a file's name allows it to be part of an issue."""
    return bool(_XML_NAME.search(name, len(name) - 8))


def places(mets: str, location: str) -> Iterator[str]:
    """Where the file may lie that the METS file at `mets` gives as `location`, likeliest first.

    A location may be on the library's own server or disk. Only its last parts are then used,
    so nothing is fetched from there.
    """
    folder = mets[: mets.rfind("/") + 1]
    above = folder[: folder.rfind("/", 0, -1) + 1]
    above = folder if above.endswith("//") else above  # which would be another host or bucket
    for name in dict.fromkeys([location, unquote(location)]):
        name = re.sub(r"^file:/*", "", name.replace("\\", "/").replace("\0", ""))
        name = re.sub(":+", ":", name)  # `::` chains file systems in fsspec
        name = posixpath.normpath(name)
        parts = [part for part in name.split("/") if part not in ("", "..")] or [""]
        rest = "/".join(parts)
        paths = [above + rest] if name.startswith("../") else [folder + rest]
        paths += [folder + "/".join(parts[-2:]), above + "/".join(parts[-2:])][: len(parts) * 2 - 2]
        paths += [folder + usual + parts[-1] for usual in _USUAL_FOLDERS]
        for path in dict.fromkeys(paths):
            yield from (path, f"{path}.gz")


def choose(claims: Mapping[Claim, Sequence[str | None]]) -> dict[str, list[str]]:
    """For each issue's METS file, its other files, given the `files` of each claim.

    Where two METS files name the same pages, the better is the issue's and the other a part.
    """

    def rank(claim: Claim) -> tuple[bool, bool, int, str]:
        files = claims[claim]
        return None in files, not claim.has_articles, -len(files), claim.path

    issues: dict[str, list[str]] = {}
    owners: dict[str, str] = {}
    for claim in sorted(claims, key=rank):
        files = [claim.path, *filter(None, claims[claim])]
        owner = next((owners[path] for path in files if path in owners), claim.path)
        if owner == claim.path:
            issues[owner] = [path for path in dict.fromkeys(files) if path != owner]
            owners |= dict.fromkeys(files, owner)
        elif claim.path not in owners:
            issues[owner].append(claim.path)
    return issues


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def find_claims(
    paths: Sequence[str],
    read: Callable[[str, bool], bytes],
    each: Callable[..., Iterable[list[Claim]]] = map,
) -> list[Claim]:
    """The METS files among `paths`. `read` gives a file's head or, if asked, all of it."""
    folders = defaultdict(list)
    for path in paths:
        folders[_folder(path)].append(path)
    present, roots, claimed = set(paths), dict[str, str | None](), set[str | None]()

    def is_mets(path: str) -> bool:
        if path not in roots:
            roots[path] = root_name(read(path, False))
        return roots[path] == "mets"

    def search(group: list[str], thorough: bool = False) -> list[Claim]:
        shapes = defaultdict(list)
        for path in group:
            shapes[path.rpartition("/")[2].translate(_ZEROS)].append(path)
        likeliest = sorted(shapes, key=lambda name: ("mets" not in name.lower(), len(shapes[name])))
        found: list[Claim] = []
        for tried, shape in enumerate(likeliest):
            if tried >= _SHAPES_TRIED and not (found or thorough):
                break
            for path in shapes[shape]:
                if path in claimed and "mets" not in shape.lower() and not thorough:
                    continue
                if is_mets(path):
                    found.append(claim := Claim.of(path, read(path, True)))
                    claimed.update(claim.files(present.__contains__))
                elif not thorough and "mets" not in shape.lower():
                    break
        return found

    claims: list[Claim] = []
    for depth in sorted({folder.count("/") for folder in folders}):
        level = [group for folder, group in folders.items() if folder.count("/") == depth]
        claims += [claim for found in each(search, level) for claim in found]
    # A page that nothing claims may have a METS file with a name just like its own.
    known = claimed | {claim.path for claim in claims}
    bare = {_folder(p) for p in roots if roots[p] in PAGE_ROOTS and p not in claimed}
    near = sorted({*bare, *map(_folder, bare)} & folders.keys())
    groups = [[path for path in folders[folder] if path not in known] for folder in near]
    return claims + [claim for found in each(search, groups, [True] * len(near)) for claim in found]

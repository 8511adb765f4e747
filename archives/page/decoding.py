"""Bytes to markup."""

from onoma.archives.errors import PageError
from onoma.archives.limits import MIB, RECORD_BYTES
from onoma.common import encoding

_SAMPLE = 2048
_TEXT_BYTES = b"\t\n\f\r\x1b" + bytes(range(32, 256))
_MOST_CONTROLS = 0.04  # text has next to none, compressed data about a tenth


def check(content: bytes) -> None:
    """`PageError` if `content` cannot be a page."""
    if len(content) > RECORD_BYTES:
        raise PageError("too_large", f"the page is over {RECORD_BYTES // MIB} MiB")
    sample = content[:_SAMPLE]
    if not content or content.isspace():
        raise PageError("empty", "the page is empty")
    controls = len(sample.translate(None, _TEXT_BYTES))
    is_wide = sample.startswith(encoding.WIDE_MARKS)
    if sample.startswith(b"%PDF-") or (controls > _MOST_CONTROLS * len(sample) and not is_wide):
        raise PageError("binary", "the content is binary data, not HTML")


def decode(content: bytes, charset: str | None = None) -> str:
    """The whole markup of a page that was served as `charset`."""
    check(content)
    return encoding.decode(content, served=charset)[0]


def decode_runs(content: bytes, charset: str | None, runs: bytes, foreign: int) -> tuple[str, str]:
    """A page's `runs` of text, and its encoding. `foreign` of their bytes are not ASCII."""
    is_telling = foreign >= encoding.SAMPLE_BYTES
    text, name = encoding.decode(runs if is_telling else content, served=charset, page=content)
    name = name.removesuffix("-sig")
    return text if is_telling else runs.decode(name, "replace"), name

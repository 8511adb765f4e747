"""`onoma tag`: the mentions of a text, on standard output."""

import argparse
import datetime
import io
import os
import sys
from collections.abc import Iterator

from onoma.apps.input_options import add_input_options, read_settings
from onoma.apps.model_options import add_model_options
from onoma.archives import Article, Record, Reject, Skipped
from onoma.common.errors import OnomaError
from onoma.models.routing import Models

FORMATS = ("pretty", "jsonl", "muc", "conll")
EXAMPLES = """examples:
  onoma tag --text "Ο κ. Σημίτης μίλησε χθες στη Βουλή." --date 2002-03-14
  onoma tag story.html --format muc
  cat articles.jsonl | onoma tag --format jsonl > tagged.jsonl

What cannot be read is named on standard error, the rest is tagged, and the exit code is 1.
For a whole archive, `onoma extract` uses every core and writes tables."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="*",
        metavar="FILE",
        help="text, a page, JSON Lines or anything `extract` reads; - or nothing: standard input",
    )
    parser.add_argument("--text", help="tag this text")
    parser.add_argument(
        "--lines", action="store_true", help="each line of a plain text is a document"
    )
    parser.add_argument(
        "--format",
        choices=FORMATS,
        default="pretty",
        help="pretty (the default) is coloured in a terminal; muc is MUC-7's ENAMEX and TIMEX",
    )
    add_model_options(parser)
    parser.add_argument(
        "--date",
        type=_date,
        metavar="YYYY-MM-DD",
        help="the day of publication, which gives «χθες» its value; a row's own date outranks it",
    )
    parser.add_argument(
        "--aliases", metavar="FILE", help="your CSV of names to merge, add or block"
    )
    add_input_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from onoma.apps.text_input import Rejects
    from onoma.pipelines.tag import Tagger, render

    aliases = None
    if arguments.aliases:
        from onoma.models.names.aliases import Aliases

        aliases = Aliases.read(arguments.aliases)
    tagger = Tagger(Models.choose(arguments.language, arguments.model), arguments.date, aliases)
    rejects = Rejects("tag")
    pretty = arguments.format == "pretty"
    terminal = sys.stdout.isatty()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Files are UTF-8 whatever the locale; a terminal shows what it can.
        sys.stdout.reconfigure(encoding=None if terminal else "utf-8", errors="replace")
    colour = terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    gap = ""
    for documents in tagger.tag(rejects.sift(_read(arguments)), rejects.add):
        for text in render(documents, arguments.format, colour):
            if isinstance(text, str):
                sys.stdout.write(gap + text)
            elif terminal or not isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.write(text.decode())
            else:
                sys.stdout.buffer.write(text)
            gap = "\n" if pretty and not arguments.lines else ""
        sys.stdout.flush()
    return int(rejects.count > 0)


def _read(arguments: argparse.Namespace) -> Iterator[tuple[Record, Article] | Reject]:
    from onoma.apps.text_input import STANDARD_INPUT, plain_text, read_input

    if arguments.text is not None:
        yield plain_text("text", arguments.text)
    settings = read_settings(arguments)
    for name in arguments.inputs or ([STANDARD_INPUT] if arguments.text is None else []):
        if name == STANDARD_INPUT and sys.stdin.isatty():
            print("Type or paste a text, then Enter and Ctrl-D.", file=sys.stderr)
        elif " " in name and not os.path.exists(name) and not set(name) & set("/*?["):
            raise OnomaError(f"there is no file {name[:60]!r}; to tag these words, give --text")
        skipped, anything = None, False
        for item in read_input(name, settings, arguments.lines):
            if isinstance(item, Skipped):
                skipped = item
            else:
                anything = True
                yield item
        if not anything and (skipped or os.path.isdir(name)):
            why = f" ({skipped.source}: {skipped.reason})" if skipped else ""
            yield Reject(name, name, "nothing_to_tag", f"it holds no page, text or row{why}")


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a date such as 2002-03-14") from None

"""The `onoma` command. Only the module of the command that is run gets imported."""

import argparse
import atexit
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence

from onoma.common.errors import OnomaError
from onoma.common.garbage import rare_collections

COMMANDS = {
    "extract": "turn archives into Parquet tables of documents, mentions and entities",
    "aliases": "draft an aliases file from the doubtful links between names",
    "tag": "show the mentions in one text or page",
    "train": "make a model from labelled corpora",
    "evaluate": "score a model against labelled corpora",
    "annotate": "teach a model your own archive, in a local page",
    "simulate": "replay a labelled corpus as the annotator",
    "index": "bring a search index up to date with the tables",
    "search": "find documents by words, names, places and dates",
    "explore": "search and browse the tables in a local page",
    "concepts": "write the people, organisations and places of a text as a specification",
}
_STREAMING = ("extract", "tag", "index", "search", "concepts")
"""These neither train nor serve: they multiply no large matrices, and leave few cycles."""
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code."""
    # Python would search every object for cycles several times over on its way out.
    atexit.register(gc.freeze)
    # Under cron the output may be ASCII, and a name must not stop a run that has done its work.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="onoma", description="Who, what, where and when, from a whole newspaper archive."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    parsers = {
        name: commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        for name, purpose in COMMANDS.items()
    }
    name = words[0] if words else ""
    if name not in COMMANDS:
        parser.parse_args(words[:1] or ["--help"])
    try:
        if name not in _STREAMING:
            return _run(name, parsers[name], words[1:])
        # NumPy and SciPy each start a thread a core on import, which spin though they get no work.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        with rare_collections():
            return _run(name, parsers[name], words[1:])
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain again on flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (OnomaError, OSError) as error:
        print(f"onoma {name}: {error}", file=sys.stderr)
        return getattr(error, "exit_code", 1)
    except KeyboardInterrupt:
        print(f"onoma {name}: interrupted", file=sys.stderr)
        return INTERRUPTED


def _run(name: str, parser: argparse.ArgumentParser, words: list[str]) -> int:
    command = importlib.import_module(f"onoma.apps.commands.{name}")
    if examples := getattr(command, "EXAMPLES", None):
        parser.epilog, parser.formatter_class = examples, argparse.RawDescriptionHelpFormatter
    command.add_arguments(parser)
    if getattr(command, "TAKES_BEAM_OPTIONS", False):
        arguments, rest = parser.parse_known_args(words)
        arguments.beam_options = rest
    else:
        arguments = parser.parse_intermixed_args(words)
    return int(command.run(arguments) or 0)


# Python keeps frames in blocks of 16 KB, and maps and unmaps one at each call across an edge:
# thousands of times during the imports. One large frame gets a block with room for all the rest.
_run.__code__ = _run.__code__.replace(co_stacksize=1 << 15)

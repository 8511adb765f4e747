"""`onoma concepts`: the people, organisations and places of some texts, as a specification."""

import argparse
from pathlib import Path

from onoma.apps.input_options import add_input_options, read_settings
from onoma.apps.model_options import add_model_options
from onoma.common.errors import OnomaError
from onoma.common.files import write_whole
from onoma.models.routing import Models

EXAMPLES = """examples:
  onoma concepts requirements.txt --output concepts.xml
  onoma concepts news/ --aliases names.csv --output c.xml --xmi c.xmi --diagram c.svg

What cannot be read is named on standard error, the rest is used, and the exit code is 1."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", metavar="FILE", help="text or anything `extract` reads; - for a pipe"
    )
    parser.add_argument(
        "--output",
        required=True,
        type=Path,
        metavar="FILE",
        help="the XML specification; or, if it ends in .xmi or .svg, that format",
    )
    parser.add_argument("--xmi", type=Path, metavar="FILE", help="also XMI 2.1, for a CASE tool")
    parser.add_argument("--diagram", type=Path, metavar="FILE", help="also an SVG diagram")
    parser.add_argument(
        "--aliases", metavar="FILE", help="your CSV of names to merge, add or block"
    )
    add_model_options(parser)
    add_input_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from onoma.apps.concepts.diagram import to_svg
    from onoma.apps.concepts.offices import without_offices
    from onoma.apps.concepts.specification import TYPES, Collector
    from onoma.apps.concepts.writing import to_xmi, to_xml
    from onoma.apps.text_input import Rejects, read_input
    from onoma.models.names.aliases import Aliases
    from onoma.pipelines.tag import Tagger

    first = {".xmi": to_xmi, ".svg": to_svg}.get(arguments.output.suffix.lower(), to_xml)
    asked = ((arguments.output, first), (arguments.xmi, to_xmi), (arguments.diagram, to_svg))
    outputs = [(path, writer) for path, writer in asked if path]
    _check([path for path, _ in outputs], [*arguments.inputs, arguments.aliases, arguments.model])
    aliases = Aliases.read(arguments.aliases) if arguments.aliases else None
    collector = Collector(row.name for row in aliases.rows) if aliases else Collector()
    tagger = Tagger(Models.choose(arguments.language, arguments.model), None, aliases)
    settings, rejects = read_settings(arguments), Rejects("concepts")
    items = (item for name in arguments.inputs for item in read_input(name, settings))
    for documents in tagger.tag(rejects.sift(items), rejects.add):
        for id, article, _, recognizer, mentions in documents:
            named = without_offices(article.text, mentions, recognizer.language, aliases)
            collector.add(id, article.text, named, recognizer.language)
    specification = collector.specification()
    if not specification.documents:
        raise OnomaError("no text was read from the inputs, so nothing was written")
    for path, writer in outputs:
        write_whole(path, writer(specification))
    counts = [sum(concept.type == type for concept in specification.concepts) for type in TYPES]
    print(
        "People: {:,}. Organisations: {:,}. Places: {:,}.".format(*counts),
        f"Relations to confirm: {len(specification.relations):,}.",
    )
    print(f"Wrote {', '.join(str(path) for path, _ in outputs)}")
    return int(rejects.count > 0)


def _check(outputs: list[Path], inputs: list[str | None]) -> None:
    used = {Path(name).resolve() for name in inputs if name}
    for path in outputs:
        if path.resolve() in used:
            raise OnomaError(f"{path} is also an input or another output; name a new file")
        if path.is_dir():
            raise OnomaError(f"{path} is a folder; name a file, such as {path / 'concepts.xml'}")
        used.add(path.resolve())

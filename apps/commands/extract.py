"""`onoma extract`: archives in, tables out."""

import argparse
import json
import logging
import sys
from importlib import import_module
from typing import TYPE_CHECKING

from onoma.apps.input_options import add_input_options, given_options
from onoma.common.errors import OnomaError, needs_extra
from onoma.common.garbage import never_collected
from onoma.pipelines.extract import footprint

if TYPE_CHECKING:
    from onoma.transforms.job import Job

TAKES_BEAM_OPTIONS = True
NEEDS_ATTENTION = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's options."""
    parser.epilog = (
        "The output folder remembers the language, model, aliases and read options until it is "
        "told otherwise. Beam's options, such as --runner=DataflowRunner, are passed on. Exit "
        "codes: 0 done, 1 failed (run again to resume), 2 bad input or option, 3 too many rejects "
        "or no document, 5 another run is writing, 130 interrupted."
    )
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="files, folders, globs or URLs")
    add("--output", "-o", required=True, metavar="DIR", help="a folder or URL for the tables")
    add("--language", metavar="CODE", help="of every document (default: auto, detected)")
    add(
        "--model",
        metavar="FILE",
        help="for the documents in its language; el-open (free for commercial use); or auto",
    )
    add("--aliases", metavar="CSV", help="names to merge, rename, retype, block or add; or none")
    add("--workers", type=int, metavar="N", help="processes (default: all cores, if worth it)")
    add("--json", action="store_true", help="print the run's report in place of the summary")
    add = parser.add_argument_group("nightly runs").add_argument
    add("--exclude", metavar="FILE", help="ids or URLs, one a line, to erase and keep out for good")
    add("--prune", action="store_true", help="drop the rows that these inputs do not hold")
    add(
        "--unique-ids",
        action=argparse.BooleanOptionalAction,
        help="rows with one id are one article, in any input",
    )
    add("--no-resume", action="store_true", help="forget the inputs of runs that did not finish")
    add(
        "--max-rejects",
        type=_share,
        metavar="SHARE",
        help="exit with 3 if more of the pages read than this are rejected "
        "(default: 50%%, or a whole export for a missing column)",
    )
    add("--index", action="store_true", help="then bring the embedded search index up to date")
    add("--opensearch", metavar="URL", help="then bring this OpenSearch index up to date")
    add("--index-name", default="onoma", metavar="NAME", help="on that server (default: onoma)")
    add_input_options(parser)


def run(arguments: argparse.Namespace) -> int:
    """Check everything that can be checked, run the job, and say what came of it."""
    # Beam warns of optional libraries on import, and logs a failure's traceback several times
    # over, before we can say it in a line.
    logging.disable(logging.CRITICAL)
    try:
        # A program that calls `main` with words of its own may go on to need all of Beam.
        if sys.argv[1:2] == ["extract"]:
            with never_collected():
                footprint.prepare(with_cloud=bool(arguments.beam_options))
                import_module("onoma.apps.summary")
        return _run(arguments)
    finally:
        logging.disable(logging.NOTSET)


def _run(arguments: argparse.Namespace) -> int:
    from onoma.apps import summary
    from onoma.pipelines.extract import remote
    from onoma.pipelines.extract.exclusions import read_exclusions
    from onoma.pipelines.extract.run import extract
    from onoma.tables import layout
    from onoma.transforms.report import OK, complaint

    options = remote.parse_options(arguments.beam_options)
    if arguments.workers is None and any("direct_num_workers" in w for w in arguments.beam_options):
        arguments.workers = options.get_all_options()["direct_num_workers"] or None
    orders = read_exclusions(arguments.exclude) if arguments.exclude else {}
    job = _job(arguments, {mark: line for line, (_, marks) in orders.items() for mark in marks})
    if arguments.index or arguments.opensearch:
        with needs_extra("search"):
            import_module("opensearchpy" if arguments.opensearch else "tantivy")
    if remote.is_remote(options):
        if arguments.index or arguments.opensearch:
            raise OnomaError("a remote job is only submitted; run `onoma index` when it has ended")
        logging.disable(logging.NOTSET)
        print(remote.submit(job, options))
        return 0

    with summary.progress() as watch:
        report = extract(job, options, watch, arguments.workers is not None)
    if arguments.json:
        print(json.dumps(report, ensure_ascii=not sys.stdout.encoding.lower().startswith("utf")))
    else:
        summary.show(report, job.output.url)
    for line in summary.cautions(report, {line: entry for line, (entry, _) in orders.items()}):
        print(f"onoma extract: {line}", file=sys.stderr)
    # An erased article must not stay in the folder's own index until somebody next searches.
    erases = report["documents"]["erased"] or report["new_exclusions"] or job.exclusions
    embedded = arguments.index or (bool(erases) and job.output.exists(layout.INDEX))
    if embedded or arguments.opensearch:
        from onoma.pipelines.index import update_indexes

        for update in update_indexes(
            job.output.url,
            embedded=embedded,
            opensearch=arguments.opensearch,
            name=arguments.index_name,
        ):
            print(update, file=sys.stderr if arguments.json else sys.stdout)
    if report["status"] != OK:
        print(f"onoma extract: {complaint(report)}", file=sys.stderr)
        return NEEDS_ATTENTION
    return 0


def _job(arguments: argparse.Namespace, exclusions: dict[int, int]) -> "Job":
    from onoma.archives import ReadSettings
    from onoma.models.names.aliases import Aliases
    from onoma.models.routing import Models
    from onoma.tables import layout
    from onoma.tables.folder import Folder
    from onoma.transforms.job import Job, cores

    if arguments.workers is not None and arguments.workers < 1:
        raise OnomaError(f"--workers must be 1 or more, not {arguments.workers}")
    if not arguments.output:
        raise OnomaError("--output is empty; give a folder")
    options, aliases = given_options(arguments), arguments.aliases or None
    ReadSettings.from_options(options)
    if arguments.unique_ids is not None:
        options["unique_ids"] = arguments.unique_ids
    # A language alone may be that of a model that the folder remembers.
    output = Folder.at(arguments.output)
    if arguments.model or (output.is_local and not output.exists(layout.CLAIM)):
        Models.choose(arguments.language, arguments.model)
    return Job(
        inputs=tuple(arguments.inputs),
        output=output,
        options=options,
        language=arguments.language,
        model=arguments.model or None,
        aliases=aliases if aliases in (None, "none") else Aliases.read(aliases),
        exclusions=exclusions,
        prune=arguments.prune,
        resume=not arguments.no_resume,
        max_rejects=arguments.max_rejects,
        workers=arguments.workers or cores(),
    )


def _share(text: str) -> float:
    share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if not 0 <= share <= 1:
        raise argparse.ArgumentTypeError(f"{text} is no share; give one such as 0.05 or 5%")
    return share

"""`onoma annotate`: teach a model your own archive, in a local page."""

import argparse
import logging
import os
import re
import shlex
from contextlib import closing
from pathlib import Path
from typing import Any

from onoma.apps.annotator.export import SUFFIXES, export
from onoma.apps.annotator.ledger import Ledger
from onoma.apps.annotator.project import FILE, Project
from onoma.apps.annotator.sampling import sample_pool
from onoma.apps.annotator.session import Session
from onoma.apps.corpus_options import positive, show_progress
from onoma.apps.input_options import add_input_options, read_settings
from onoma.apps.model_options import add_model_options, chosen_model
from onoma.common.errors import OnomaError
from onoma.common.files import write_whole
from onoma.models import load, shipped_languages
from onoma.models.active.pool import FIRST, SECOND
from onoma.models.active.start import DEFAULT_TYPES, from_nothing, two_pass, with_only, with_types
from onoma.models.active.strategies import STRATEGIES
from onoma.models.corpora import Corpus, read_corpus, standard_label

EXAMPLES = """examples:
  onoma annotate archive/ --project mine                 improve the shipped model
  onoma annotate tables/ --project mine --types SHIP     and add a type
  onoma annotate archive/ --project free --from-nothing  a model that owes nothing to any corpus
  onoma annotate --project mine                          carry on
  onoma annotate --project mine --export mine.onoma      for `onoma extract --model`"""
PASSES = {"first": FIRST, "second": SECOND}

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("pool", nargs="*", metavar="POOL", help="anything `extract` reads, or its tables")
    option("--project", required=True, metavar="DIR", help="where the pool and answers are kept")
    add_model_options(parser)
    option("--from-nothing", action="store_true", help="start from no model")
    option("--vectors", metavar="PATH", help="with --from-nothing: word vectors, as for `train`")
    option(
        "--types",
        type=_types,
        default=[],
        metavar="A,B",
        help=f"types to add to the model's (from nothing, default: {','.join(DEFAULT_TYPES)})",
    )
    option("--rename-type", type=_renaming, metavar="OLD=NEW", help="in its answers too")
    option("--remove-type", type=_type, metavar="NAME", help="and set its answers aside")
    option(
        "--pool-size",
        type=positive,
        default=5000,
        metavar="N",
        help="documents to take from POOL (default: %(default)s)",
    )
    option(
        "--strategy",
        choices=STRATEGIES,
        default="local-diversity",
        metavar="NAME",
        help="how questions are chosen: %(choices)s (default: %(default)s)",
    )
    option(
        "--pass",
        dest="stage",
        choices=PASSES,
        default="first",
        help="the pass that learns from this sitting (default: %(default)s)",
    )
    option("--test", metavar="CORPUS", help="draw the F1 on this labelled corpus as you go")
    option(
        "--export",
        action="append",
        default=[],
        type=_target,
        metavar="FILE",
        help="write the answers (.jsonl, .conll) or the model (.onoma) and stop; may be repeated",
    )
    option("--port", type=int, default=8422, help="on 127.0.0.1; 0 for any (default: %(default)s)")
    option("--open", action="store_true", help="open the page in your browser")
    add_input_options(parser)


def run(arguments: argparse.Namespace) -> None:
    show_progress("onoma.apps")
    if not (Path(arguments.project).expanduser() / FILE).exists():
        _require_pool(arguments)
    if arguments.export and (arguments.rename_type or arguments.remove_type):
        raise OnomaError("change the types first, and then give --export by itself")
    if arguments.export:
        return _export(arguments)
    from onoma.apps.web import serve  # It says how to install Flask, so it comes first.

    from onoma.apps.annotator.views import annotator  # isort: skip

    test = arguments.test and Corpus(Path(arguments.test).resolve(), read_corpus(arguments.test))
    with closing(Project(arguments.project)) as project, project.exclusive():
        (_resume if project.exists else _create)(project, arguments)
        ledger = Ledger(project)
        if test and not set(test.counts()) & set(ledger.start.types):
            raise OnomaError(f"{arguments.test} labels none of {', '.join(ledger.start.types)}")
        session = Session(ledger, STRATEGIES[arguments.strategy], PASSES[arguments.stage], test)
        with session.learning():
            serve(annotator(session), arguments.port, arguments.open)
        folder = shlex.quote(arguments.project)
        given = sum(not answer.skipped for answer in ledger.standing().values())
        print(f"\n{given:,} answers are saved. For the model, run:")
        print(f"onoma annotate --project {folder} --export my.onoma")


def _require_pool(arguments: argparse.Namespace) -> None:
    if arguments.export or arguments.rename_type or arguments.remove_type or not arguments.pool:
        raise OnomaError(
            f"there is no project in {arguments.project}; "
            f"start one with `onoma annotate POOL --project {shlex.quote(arguments.project)}`"
        )


def _origin(arguments: argparse.Namespace) -> dict[str, Any]:
    """The options that are fixed when a project is made."""
    return {
        "--from-nothing": arguments.from_nothing,
        "--model": arguments.model and _absolute(arguments.model),
        "--vectors": arguments.vectors and _absolute(arguments.vectors),
        "--language": None if arguments.language == "auto" else arguments.language,
    }


def _create(project: Project, arguments: argparse.Namespace) -> None:
    _require_pool(arguments)
    origin = _origin(arguments)
    language = origin["--language"]
    if arguments.from_nothing and arguments.model:
        raise OnomaError("give --from-nothing or --model, not both")
    if arguments.vectors and not arguments.from_nothing:
        raise OnomaError("--vectors needs --from-nothing; a model keeps its own word clusters")
    if start := chosen_model(arguments) if arguments.model else None:
        language = two_pass(start).engine.language.code
    settings = read_settings(arguments)
    documents, language = sample_pool(arguments.pool, settings, arguments.pool_size, language)
    if arguments.from_nothing:
        log.info("clustering words")
        texts = [document.text for document in documents]
        start = from_nothing(language, arguments.types or DEFAULT_TYPES, texts, arguments.vectors)
    elif start is None and language not in shipped_languages():
        raise OnomaError(f"no model ships for {language!r}; give --from-nothing or --model")
    start = start or load(language)
    project.create(
        start,
        documents,
        origin={**origin, "--language": language},
        inputs=[_absolute(name) for name in arguments.pool],
        types=with_types(start, arguments.types).types,
    )


def _resume(project: Project, arguments: argparse.Namespace) -> None:
    settings = project.settings()
    for name, value in _origin(arguments).items():
        if value and value != settings["origin"][name]:
            raise OnomaError(
                f"{arguments.project} was not started with this {name}; "
                "leave it out, or give a new --project"
            )
    if arguments.rename_type or arguments.remove_type:
        _retype(project, arguments)
    elif set(arguments.types) - set(settings["types"]):
        project.extend(types=with_only(project.start(), settings["types"] + arguments.types).types)
    if new := [name for name in map(_absolute, arguments.pool) if name not in settings["inputs"]]:
        held = {document.text for document in project.documents()}
        language = settings["origin"]["--language"]
        documents, _ = sample_pool(
            new, read_settings(arguments), arguments.pool_size, language, held
        )
        project.extend(documents, inputs=settings["inputs"] + new)


def _retype(project: Project, arguments: argparse.Namespace) -> None:
    start, types = project.start(), project.settings()["types"] + arguments.types
    renamed = dict([arguments.rename_type] if arguments.rename_type else [])
    own = types if two_pass(start).is_blank else [name for name in types if name not in start.types]
    for name in filter(None, (*renamed, arguments.remove_type)):
        if name not in own:
            raise OnomaError(
                f"{name} is not a type that you added to {arguments.project}; "
                f"it has {', '.join(own) or 'none'}"
            )
    kept = [renamed.get(name, name) for name in types if name != arguments.remove_type]
    project.retype(with_only(start, kept).types, renamed)
    if name := arguments.remove_type:
        log.info("removed %s and set its answers aside; --types %s brings them back", name, name)


def _export(arguments: argparse.Namespace) -> None:
    with closing(Project(arguments.project)) as project:
        if not project.exists:
            _require_pool(arguments)
        ledger, settings = Ledger(project), project.settings()
    for path in arguments.export:
        if _absolute(str(path)) in (*settings["inputs"], settings["origin"]["--model"]):
            raise OnomaError(f"the project was made from {path}; export to another file")
        write_whole(path, export(ledger, ledger.labels, path.suffix.lower()))
        print(f"Wrote {path}, from {len(ledger.labels):,} labelled tokens")


def _absolute(name: str) -> str:
    return os.path.realpath(name) if os.path.exists(name) else name


def _target(text: str) -> Path:
    if Path(text).suffix.lower() not in SUFFIXES or "://" in text:
        raise argparse.ArgumentTypeError(f"give a local file that ends in {', '.join(SUFFIXES)}")
    return Path(text).expanduser()


def _type(text: str) -> str:
    name = standard_label(text.strip().upper())
    if not re.fullmatch(r"[^\W\d_]\w{1,39}", name):
        raise argparse.ArgumentTypeError(f"a type is one word, such as SHIP, not {name!r}")
    return name


def _types(text: str) -> list[str]:
    return [_type(name) for name in text.split(",") if name.strip()]


def _renaming(text: str) -> tuple[str, str]:
    old, sign, new = text.partition("=")
    if not sign:
        raise argparse.ArgumentTypeError(f"give both names, as in TAEM=TEAM, not {text!r}")
    return _type(old), _type(new)

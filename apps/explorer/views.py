"""The explorer's pages."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any

from flask import Flask, Response, abort, current_app, render_template, request

from onoma.apps.explorer import article, export, namesakes, roles, runs
from onoma.apps.explorer.chart import Chart, divided
from onoma.apps.explorer.form import Form
from onoma.apps.explorer.paging import Page
from onoma.apps.explorer.records import LISTS
from onoma.apps.search.archive import Archive
from onoma.apps.search.entities import LISTINGS, Listing
from onoma.apps.search.finder import Finder
from onoma.apps.search.query import MATCHES, ORDERS, Period
from onoma.apps.search.snippets import excerpts, matches
from onoma.apps.web import create_app
from onoma.common.errors import OnomaError
from onoma.pipelines.store import Tables, UnfinishedCommit
from onoma.tables.folder import Folder

HITS, ROWS, SUGGESTIONS, MAIN_ARTICLES = 15, 50, 8, 5
"""To a page."""
CHIPS = 5
"""Entities under a hit."""
MOST_COMPARED = 6
"""The stylesheet has a colour and a dash for each."""
TYPES = {
    "PERSON": ("Person", "People"),
    "ORGANIZATION": ("Organisation", "Organisations"),
    "LOCATION": ("Place", "Places"),
    "MISC": ("Other name", "Other names"),
}
Context = dict[str, Any]


def explorer(archive: Archive) -> Flask:
    """The application, for `onoma.apps.web.serve`."""
    app = create_app(__name__)
    app.extensions["archive"] = archive
    app.add_template_filter(article.origin)
    app.add_template_filter(runs.age)
    app.jinja_env.globals.update(
        archive=archive,
        archive_name=PurePath(Folder.at(archive.location).url).name,
        blank=Form(),
        listings=LISTINGS,
        lists=LISTS,
        matches=MATCHES,
        most_compared=MOST_COMPARED,
        orders=ORDERS,
        plurals=[(type, plural) for type, (_, plural) in TYPES.items()],
        singular=lambda type: TYPES.get(type, (type, type))[0],
        plural=lambda type: TYPES.get(type, (type, type))[1],
    )
    for path, view in (
        ("/", search_page),
        ("/results.csv", results_file),
        ("/article", article_page),
        ("/names", names_page),
        ("/names.csv", names_file),
        ("/entity", entity_page),
        ("/compare", compare_page),
        ("/runs", runs_page),
    ):
        app.add_url_rule(path, view_func=view)
    return app


def search_page() -> tuple[str, int]:
    """Results and their facets. With nothing asked, the whole archive, newest first."""
    finder, form = _archive().finder(), Form.of(request.args)
    with _answering(form) as context:
        context["chosen"] = {entity_id: finder.named(entity_id) for entity_id in form.all("entity")}
        query = form.query()
        page = _page(HITS, finder.count(query))
        _, hits, matching = finder.search(query, HITS, page.offset)
        context.update(
            page=page,
            hits=[
                (hit, *excerpts(hit, matching), article.entities(hit, finder.named, CHIPS))
                for hit, _ in hits
            ],
            matching=matching,
            facets=finder.facets(query),
            chart=Chart.of(finder, [query]),
        )
    return _rendered("search.html", context)


def results_file() -> Response:
    """Every result of a search, as CSV."""
    finder = _archive().finder()
    hits = finder.search(Form.of(request.args).query(), None).hits
    return _download("results", export.hit_rows(hits, finder.entities))


def article_page() -> str:
    """A document with its mentions marked, and whatever in it answers the search that led here."""
    finder, form = _archive().finder(), Form.of(request.args)
    if not (document := finder.document(request.args.get("id", ""))):
        abort(404, "The archive has no article with that id. It may have been removed.")
    title, paragraphs = article.marked(document, matches(document, finder.matching(form.query())))
    return render_template(
        "article.html",
        form=form,
        document=document,
        title=title,
        paragraphs=paragraphs,
        entities=article.entities(document, finder.named),
        dates=article.dates(document),
        original=article.web_address(document),
    )


def names_page() -> tuple[str, int]:
    """The index of entities, for all time or for a period."""
    finder, form = _archive().finder(), Form.of(request.args, "/names")
    with _answering(form) as context:
        page = _page(ROWS, _listed(finder, form, 0).total)
        context.update(
            page=page,
            names=list(_listed(finder, form, ROWS, page.offset).entities),
            initials=finder.entities.initials(*_among(form)) if form.first("order") else {},
        )
    return _rendered("names.html", context)


def names_file() -> Response:
    """Every entity of that index, as CSV."""
    listing = _listed(_archive().finder(), Form.of(request.args, "/names"), None)
    return _download("names", export.name_rows(listing.entities))


def entity_page() -> str:
    """What was linked into an entity and what was not, its roles, its articles and its company."""
    finder = _archive().finder()
    if not (entity := finder.named(request.args.get("id", ""))):
        abort(404, "The archive has no entity with that id.")
    about = Form().plus("entity", entity.entity_id)
    query = about.query()
    is_person = entity.type == "PERSON"
    _, hits, matching = finder.search(query, roles.ARTICLES if is_person else MAIN_ARTICLES)
    read = [document for document, _ in hits]
    chart = Chart.of(finder, [query])
    return render_template(
        "entity.html",
        entity=finder.entities.row(entity.entity_id),
        about=about,
        variants=finder.variants(entity.entity_id),
        names=finder.entities.names(entity.entity_id),
        reasons=namesakes.REASONS,
        namesakes=namesakes.possibly_same(finder.entities, entity),
        roles=roles.roles(read, entity.entity_id) if is_person else [],
        read=len(read),
        chart=chart,
        mentions=chart and divided(finder.mentions(entity.entity_id, chart.unit), chart.periods),
        facets=finder.facets(query),
        hits=[(hit, *excerpts(hit, matching), []) for hit in read[:MAIN_ARTICLES]],
    )


def compare_page() -> tuple[str, int]:
    """Several entities on one chart, and the names that could be added."""
    finder, form = _archive().finder(), Form.of(request.args, "/compare")
    with _answering(form) as context:
        given = {entity_id: finder.named(entity_id) for entity_id in form.all("entity")}
        if len(given) > MOST_COMPARED:
            raise OnomaError(f"a chart takes at most {MOST_COMPARED} names")
        compared = {entity_id: named for entity_id, named in given.items() if named}
        searches = [form.on("/").plus("entity", entity_id) for entity_id in compared]
        queries = [search.query() for search in searches]
        offered = _listed(finder, form, SUGGESTIONS + len(given)).entities
        context.update(
            compared=compared,
            missing=given.keys() - compared.keys(),
            searches=searches,
            totals=list(map(finder.count, queries)),
            chart=Chart.of(finder, queries),
            offered=[named for named in offered if named.entity_id not in given][:SUGGESTIONS],
        )
    return _rendered("compare.html", context)


def runs_page() -> str:
    """The last runs, and the records that did not become tagged articles."""
    location, form = _archive().location, Form.of(request.args, "/runs")
    if not (records := LISTS.get(form.first("list") or "rejects")):
        abort(404, f"The lists are {', '.join(LISTS)}.")
    folder = Folder.at(location)
    context: Context = {"form": form, "records": records, "history": runs.history(folder)}
    context["unfinished"] = runs.has_unfinished(folder)
    try:
        tables, reason = Tables(location), form.first("reason")
    except UnfinishedCommit:
        return render_template("runs.html", page=None, **context)
    run = request.args.get("run", type=int) if records.table == "rejects" else None
    reasons = records.reasons(tables, run)
    page = _page(ROWS, reasons[reason] if reason else reasons.total())
    rows = records.read(tables, run, reason, ROWS, page.offset)
    # A notice may be all that was ever seen at its address.
    finder = _archive().finder()
    context["readable"] = set(filter(finder.holds, (row.get("doc_id", "") for row in rows)))
    return render_template("runs.html", page=page, run=run, reasons=reasons, rows=rows, **context)


@contextmanager
def _answering(form: Form) -> Iterator[Context]:
    """A template's context. A fault in the form goes into it, so that what was typed is kept."""
    context: Context = {"form": form, "error": None}
    try:
        yield context
    except OnomaError as error:
        context["error"] = str(error)


def _rendered(template: str, context: Context) -> tuple[str, int]:
    return render_template(template, **context), 400 if context["error"] else 200


def _listed(finder: Finder, form: Form, limit: int | None, offset: int = 0) -> Listing:
    return finder.entities.browse(*_among(form), form.first("order") or "count", limit, offset)


def _among(form: Form) -> tuple[str | None, str, Period | None]:
    return form.first("type") or None, form.first("name"), form.published()


def _download(name: str, rows: Iterable[Sequence[object]]) -> Response:
    if not (separator := export.SEPARATORS.get(request.args.get("separator", "semicolon"))):
        abort(400, f"The separators are {' and '.join(export.SEPARATORS)}.")
    headers = {"Content-Disposition": f'attachment; filename="onoma-{name}.csv"'}
    return Response(export.csv_lines(rows, separator), mimetype="text/csv", headers=headers)


def _archive() -> Archive:
    archive: Archive = current_app.extensions["archive"]
    return archive


def _page(size: int, total: int) -> Page:
    return Page(request.args.get("page", 1, type=int), size, total)

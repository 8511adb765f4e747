"""The explorer's pages."""

from collections import Counter
from pathlib import PurePath

from flask import Flask, Response, abort, current_app, render_template, request

from onoma.apps.explorer import article, export, runs
from onoma.apps.explorer.chart import Chart
from onoma.apps.explorer.form import Form
from onoma.apps.search.archive import Archive
from onoma.apps.search.query import MATCHES, ORDERS, Query
from onoma.apps.search.snippets import excerpts
from onoma.apps.web import create_app
from onoma.pipelines.store import Tables
from onoma.tables.folder import Folder

PAGE = 15
LAST_PAGE = 600
TYPES = {
    "PERSON": ("Person", "People"),
    "ORGANIZATION": ("Organisation", "Organisations"),
    "LOCATION": ("Place", "Places"),
    "MISC": ("Other name", "Other names"),
}


def explorer(archive: Archive) -> Flask:
    """The application, for `onoma.apps.web.serve`."""
    app = create_app(__name__)
    app.extensions["archive"] = archive
    app.add_template_filter(article.origin)
    app.jinja_env.globals.update(
        archive=archive,
        archive_name=PurePath(Folder.at(archive.location).url).name,
        blank=Form(()),
        matches=MATCHES,
        orders=ORDERS,
        singular=lambda type: TYPES.get(type, (type, type))[0],
        plural=lambda type: TYPES.get(type, (type, type))[1],
    )
    for path, view in (
        ("/", search_page),
        ("/results.csv", results_file),
        ("/article", article_page),
        ("/entity", entity_page),
        ("/runs", runs_page),
    ):
        app.add_url_rule(path, view_func=view)
    return app


def search_page() -> str:
    """Results and their facets. With nothing asked, the whole archive, newest first."""
    finder, form = _archive().finder(), Form.of(request.args)
    query, page = form.query(), _page()
    total, hits, matching = finder.search(query, PAGE, (page - 1) * PAGE)
    facets = finder.facets(query)
    return render_template(
        "search.html",
        form=form,
        total=total,
        hits=[(hit, *excerpts(hit, matching), article.entities(hit)[:5]) for hit, _ in hits],
        matching=matching,
        chosen={entity_id: finder.named(entity_id) for entity_id in query.entities},
        facets=facets.entities,
        chart=Chart.of(facets.months),
        page=page,
        pages=min(-(-total // PAGE), LAST_PAGE),
    )


def results_file() -> Response:
    """Every result of a search, as CSV."""
    hits = _archive().finder().search(Form.of(request.args).query(), None).hits
    headers = {"Content-Disposition": 'attachment; filename="onoma-results.csv"'}
    return Response(export.csv_lines(hits), mimetype="text/csv", headers=headers)


def article_page() -> str:
    """A document with its mentions marked."""
    if not (document := _archive().finder().document(request.args.get("id", ""))):
        abort(404, "The archive has no article with that id. It may have been removed.")
    title, paragraphs = article.marked(document)
    return render_template(
        "article.html",
        document=document,
        title=title,
        paragraphs=paragraphs,
        entities=article.entities(document),
        dates=article.dates(document),
        original=article.web_address(document),
    )


def entity_page() -> str:
    """An entity's variants, its mentions over time, and the names that appear with it."""
    finder = _archive().finder()
    if not (profile := finder.profile(request.args.get("id", ""))):
        abort(404, "The archive has no entity with that id.")
    query = Query(entities=(profile.entity.entity_id,))
    _, hits, matching = finder.search(query, 5)
    dated = Counter({day: mentions for day, mentions in profile.days.items() if day})
    return render_template(
        "entity.html",
        entity=profile.entity,
        variants=profile.variants,
        mentions=profile.days.total(),
        seen=(min(dated), max(dated)) if dated else None,
        chart=Chart.of(dated),
        facets=finder.facets(query).entities,
        hits=[(hit, *excerpts(hit, matching), []) for hit, _ in hits],
        about=Form((("entity", profile.entity.entity_id),)),
    )


def runs_page() -> str:
    """The last runs, and the records that were rejected."""
    tables, reason, page = Tables(_archive().location), request.args.get("reason"), _page()
    rejects, more = runs.rejects(tables, reason, page)
    return render_template(
        "runs.html",
        reports=tables.reports(runs.SHOWN),
        rejects=rejects,
        reason=reason,
        page=page,
        pages=min(page + more, LAST_PAGE),
    )


def _archive() -> Archive:
    archive: Archive = current_app.extensions["archive"]
    return archive


def _page() -> int:
    return min(max(request.args.get("page", 1, type=int), 1), LAST_PAGE)

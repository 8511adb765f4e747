"""The annotation page and the requests that its script makes."""

import io
from typing import Any

from flask import Flask, Response, abort, render_template, request, send_file

from onoma.apps.annotator.export import SUFFIXES, export
from onoma.apps.annotator.session import Session
from onoma.apps.annotator.state import WINDOW, describe
from onoma.apps.web import create_app
from onoma.common.errors import OnomaError
from onoma.models.active.pool import Span
from onoma.models.active.start import DEFAULT_TYPES, added_types

KEYS = "123456789QWERTYIOPADFGHJKLZXCVBNM"
"""A key for each type, in order. S skips and U undoes."""


def annotator(session: Session) -> Flask:
    """The application that serves `session`."""
    app, ledger = create_app(__name__), session.ledger
    # The commonest types get the same keys in every project.
    every = ledger.start.types
    shown = dict.fromkeys([*(name for name in DEFAULT_TYPES if name in every), *every])
    types = [(every.index(name), name) for name in shown]

    @app.get("/")
    def page() -> str:
        return render_template(
            "annotate.html",
            name=ledger.project.folder.resolve().name,
            types=types,
            keys=KEYS,
            added=[name for name in added_types(ledger.start) if name not in DEFAULT_TYPES],
            documents=len(ledger.pool.documents),
            licence=ledger.start.card.get("licence", "not stated"),
            window=WINDOW,
        )

    @app.get("/state")
    def state() -> dict[str, Any]:
        with session.lock:
            return describe(session)

    @app.post("/<any(answer, skip, undo, search):action>")
    def act(action: str) -> tuple[dict[str, Any], int]:
        body = request.get_json()
        if not isinstance(body, dict):
            abort(400, "Expected a JSON object.")
        with session.lock:
            if body.get("turn") != session.turn:
                message = "That question is no longer open, so nothing was saved. Here is the next."
                return {**describe(session), "error": message}, 409
            try:
                if action == "undo":
                    session.undo()
                elif action == "search":
                    session.search(str(body.get("phrase", ""))[:500])
                else:
                    session.answer(_span(body) if action == "answer" else None)
            except OnomaError as error:
                return {**describe(session), "error": str(error)}, 400
            return describe(session), 200

    @app.get("/export/<name>")
    def download(name: str) -> Response:
        suffix = "." + name.rpartition(".")[2]
        if suffix not in SUFFIXES:
            abort(404)
        with session.lock:
            labels = ledger.labels.copy()
        content = io.BytesIO(export(ledger, labels, suffix))
        return send_file(content, "application/octet-stream", True, name)

    return app


def _span(body: dict[str, Any]) -> Span:
    values: list[Any] = [body.get(name) for name in Span._fields]
    if any(type(value) is not int for value in values):
        raise OnomaError("an answer needs the whole numbers start, end and type")
    return Span(*values)

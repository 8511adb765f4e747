"""The annotation page and the requests that its script makes."""

import io
from collections.abc import Callable
from typing import Any

from flask import Flask, Response, abort, render_template, request, send_file

from onoma.apps.annotator.export import SUFFIXES, export
from onoma.apps.annotator.session import Session
from onoma.apps.annotator.state import describe, list_answers
from onoma.apps.web import create_app
from onoma.common.errors import OnomaError
from onoma.models.active.pool import Span

_LONGEST_PHRASE = 500


def annotator(session: Session) -> Flask:
    """The application that serves `session`."""
    app, ledger = create_app(__name__), session.ledger
    receipt: object = None  # Of the last request that was carried out, in case its reply is lost.

    @app.get("/")
    def page() -> str:
        return render_template(
            "annotate.html",
            name=ledger.project.folder.resolve().name,
            documents=len(ledger.pool.documents),
            licence=ledger.start.card.get("licence", "not stated"),
        )

    @app.get("/state")
    def state() -> dict[str, Any]:
        with session.lock:
            return {**describe(session), "receipt": receipt}

    @app.get("/answers")
    def answers() -> dict[str, Any]:
        with session.lock:
            return list_answers(ledger, request.args.get("q", "")[:_LONGEST_PHRASE])

    actions: dict[str, Callable[[dict[str, Any]], None]] = {
        "answer": lambda body: session.answer(Span(*_numbers(body, *Span._fields))),
        "skip": lambda _: session.answer(None),
        "drop": lambda _: session.drop(),
        "undo": lambda _: session.undo(),
        "review": lambda body: session.review(*_numbers(body, "number")),
        "search": lambda body: session.search(str(body.get("phrase", ""))[:_LONGEST_PHRASE]),
        "cancel": lambda _: session.cancel(),
    }

    @app.post(f"/<any({', '.join(actions)}):action>")
    def act(action: str) -> tuple[dict[str, Any], int]:
        nonlocal receipt
        body = request.get_json()
        if not isinstance(body, dict):
            abort(400, "Expected a JSON object.")
        with session.lock:
            if body.get("turn") != session.turn:
                message = "That question is no longer open, so nothing was saved. Here is the next."
                return {**describe(session), "error": message}, 409
            try:
                actions[action](body)
            except OnomaError as error:
                return {**describe(session), "error": str(error)}, 400
            receipt = body.get("receipt")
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


def _numbers(body: dict[str, Any], *names: str) -> list[int]:
    if any(type(body.get(name)) is not int for name in names):
        raise OnomaError(f"expected whole numbers: {', '.join(names)}")
    return [body[name] for name in names]

"""A Flask application that other web sites can neither read nor drive."""

from flask import Blueprint, Flask, Response, abort, render_template, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from onoma.common.errors import OnomaError

# Any port passes, so that an SSH tunnel works. Any other name may be a hostile site that has
# pointed its own DNS at loopback.
LOOPBACK_NAMES = ["127.0.0.1", "localhost"]
MAX_REQUEST_BYTES = 1 << 20
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(package: str) -> Flask:
    """An application that serves the `templates/` and `static/` folders of `package`.

    An `OnomaError` raised in a view becomes a page with its message and status 400.
    """
    app = Flask(package)
    app.config.update(TRUSTED_HOSTS=LOOPBACK_NAMES, MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)
    # Flask's own rule escapes only templates with certain file endings.
    app.jinja_options = {
        "autoescape": True,
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.register_blueprint(
        Blueprint("web", __name__, "static", "/web", template_folder="templates")
    )
    app.add_template_filter(lambda number: f"{number:,}", "thousands")
    app.before_request(_refuse_foreign_writes)
    app.after_request(_add_headers)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(OnomaError, _user_error)
    return app


def _refuse_foreign_writes() -> None:
    # A browser names the page behind every write. A client that names none, such as curl, is
    # not a page.
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    own = request.host_url.rstrip("/")
    site = request.headers.get("Sec-Fetch-Site", "same-origin")
    if request.headers.get("Origin", own) != own or site not in ("same-origin", "none"):
        abort(403, "Only this page may make changes.")


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response


def _http_error(error: HTTPException) -> tuple[str, int]:
    page = render_template("error.html", heading=error.name, message=error.description)
    return page, error.code or 500


def _user_error(error: OnomaError) -> tuple[str, int]:
    return render_template("error.html", heading="That did not work", message=str(error)), 400

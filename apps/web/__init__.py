"""What the local pages share: a guarded Flask application, its server, layout and stylesheet.

A page's package calls `create_app(__name__)`, adds its routes and passes the result to `serve`.
Its templates extend `base.html`. The content security policy allows no inline script or style:
put scripts in the package's `static/` folder.
"""

from onoma.common.errors import needs_extra

with needs_extra("web"):
    from onoma.apps.web.app import create_app
    from onoma.apps.web.server import running, serve

__all__ = ["create_app", "running", "serve"]

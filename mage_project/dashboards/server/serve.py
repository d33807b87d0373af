"""Brings the dashboards up to date, then serves them. Runs in Superset's environment."""

import json
import os
import sys
from pathlib import Path

import flask
import waitress
from superset.app import create_app


def main(host: str, port: str, report: str) -> None:
    app = create_app()
    app.view_functions["SupersetIndexView.index"] = lambda: flask.redirect("/dashboard/list/")
    with app.app_context():
        # Superset's models need the app to exist.
        import logins
        import sql_lab
        from importing import importer, loaded_tables

        logins.protect(app)
        sql_lab.respect_limits()
        loaded_tables.offer(app)
        Path(report).write_text(json.dumps(importer.import_everything(os.environ)))
    # superset_config.py says which of a proxy's headers count.
    waitress.serve(app, host=host, port=int(port), threads=6, clear_untrusted_proxy_headers=False)


if __name__ == "__main__":
    main(*sys.argv[1:])

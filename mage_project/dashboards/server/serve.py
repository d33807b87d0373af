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
        from importer import import_everything  # Superset's models need the app to exist

        Path(report).write_text(json.dumps(import_everything(os.environ)))
    waitress.serve(app, host=host, port=int(port), threads=6)


if __name__ == "__main__":
    main(*sys.argv[1:])

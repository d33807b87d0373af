"""The server's process: `mage start`, with the patches.

Where Python spawns its processes, as on macOS, each of them imports this module again before it may
start any of its own. Importing Mage starts one, so this module imports nothing at the top.
"""

import sys


def main(project: str, host: str, port: str) -> None:
    from mage_ai.cli.main import app

    from mage_project.services.mage.patches import logins, processes, routes

    processes.install_everywhere()
    logins.install()
    routes.install(host)
    app(["start", project, "--host", host, "--port", port])


if __name__ == "__main__":
    main(*sys.argv[1:])

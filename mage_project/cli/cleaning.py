"""The command that frees disk space."""

import click

from mage_project.cli.options import with_settings
from mage_project.settings import Settings


@click.command(short_help="Free disk space. Stored rows and your own files stay.")
@click.option("--downloads", is_flag=True, help="Also the downloads that `reload` would read.")
@click.option("--file-versions", is_flag=True, help="Also Mage's history of your edits.")
@with_settings
def clean(downloads: bool, file_versions: bool, settings: Settings) -> None:
    """Remove what is no longer needed from WAYHOUSE_HOME. It is safe beside a running load.

    That is the downloads that no stored source was read from, the work of runs that were cut
    short, old logs, and caches. Stored rows and your own files stay.

    \b
    Examples:
      wayhouse clean
      wayhouse clean --downloads
    """
    from rich.filesize import decimal as in_units

    from mage_project.sources.cleaning import leftovers
    from mage_project.sources.cleaning.downloads import remove_downloads
    from mage_project.sources.cleaning.files import size_of
    from mage_project.sources.run import Run

    home = settings.home
    leftovers.remove_locks(home)
    freed = {
        "unfinished work": leftovers.remove_unfinished_work(home),
        "logs and old runs": leftovers.shorten_logs(home) + leftovers.remove_old_runs(settings),
        "caches": leftovers.remove_cache(home) + leftovers.remove_dbt_files(home),
        "earlier versions of files": leftovers.remove_file_versions(home) if file_versions else 0,
        "downloads": remove_downloads(Run(settings), also_stored=downloads),
    }
    parts = ", ".join(f"{in_units(size)} of {what}" for what, size in freed.items() if size)
    click.echo(f"Removed {parts}." if parts else "There was nothing to remove.")
    if kept := sum(map(size_of, home.glob("downloads/*"))):
        reason = (
            "a run may still be using them"
            if downloads
            else "`reload` or a run needs them; --downloads removes those of stored sources"
        )
        click.echo(f"Kept {in_units(kept)} of downloads, since {reason}.")


COMMANDS = (clean,)

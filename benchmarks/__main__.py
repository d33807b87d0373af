from pathlib import Path

import click

from benchmarks import bench, features, interfaces, loads, marts, warehouse

_OTHERS = {
    "interfaces": interfaces.compare,
    "features": features.compare,
    "marts": marts.compare,
    "many-sources": warehouse.many_sources,
    "large-warehouse": warehouse.large_warehouse,
    "demo": warehouse.demo,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*loads.CASES, *_OTHERS]))
@click.option("--runs", default=5, help="How many runs each median is taken from.")
@click.option("--stock", is_flag=True, help="Use a server with PostgreSQL's own defaults.")
@click.option("--release", type=Path, help="The `wayhouse` of another release, to time as well.")
@click.option("--skip", multiple=True, help="A contender to leave out, by its name in the table.")
def main(
    names: tuple[str, ...], runs: int, stock: bool, release: Path | None, skip: tuple[str, ...]
) -> None:
    """Print the named benchmarks, or all of them, as Markdown tables."""
    chosen = names or [*loads.CASES, *_OTHERS]
    bench.FOLDER.mkdir(exist_ok=True)
    with bench.server(stock) as server:
        if cases := [name for name in chosen if name in loads.CASES]:
            loads.compare(server, cases, runs, release, skip)
        for name in (name for name in chosen if name in _OTHERS):
            _OTHERS[name](server, runs)


main()

import os

import click

from causelab.cli.options import DEFAULT_HOST, DEFAULT_PORT
from causelab.cli.output import say

FOR_ALL_PROCESSES = {
    # The processes share the cores, and a numerical library's idle threads would spin on them.
    **{f"{library}_NUM_THREADS": "1" for library in ("OPENBLAS", "OMP", "MKL")},
    "VECLIB_MAXIMUM_THREADS": "1",
    # No module is taken from the working folder.
    "PYTHONSAFEPATH": "1",
}


@click.command("serve")
@click.option("--host", default=DEFAULT_HOST, show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(1, 65535), default=DEFAULT_PORT, show_default=True)
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    help="Processes that take requests.  [default: one a core, up to 4]",
)
def command(host: str, port: int, workers: int | None) -> None:
    """Serve the dashboard, the studies and the API."""
    os.environ.update(FOR_ALL_PROCESSES)
    from causelab.cli.studies import open_lab, server_url
    from causelab.lab.accounts import links
    from causelab.web.server import Server

    lab = open_lab()

    def announce() -> None:
        reachable = DEFAULT_HOST if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        (lab.home / "address").write_text(f"http://{reachable}:{port}")
        say(f"causelab is at {server_url(lab)}/admin/ and keeps its files in {lab.home}")
        if first := links.first_account(lab):
            say(f"Make the first account with this one-time link: {server_url(lab)}{links.path(first)}")

    Server(lab, host, port, workers or min(4, os.cpu_count() or 1), announce).run()

"""Build, serve, test or benchmark Sable. Needs only Python 3.11+ and Node: see docs/building.md."""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sable.hosts.server.static import serve
from tooling.checks import run_checks
from tooling.chromium import ensure_chromium
from tooling.clients import check_clients
from tooling.environment import ensure_venv
from tooling.firefox import ensure_firefox
from tooling.nginx import ensure_nginx
from tooling.postgres import ensure_postgres
from tooling.project import DIST, BuildError, run
from tooling.site import build_site


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    """The options of this script, and those that a command passes on."""
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "--out", type=Path, default=DIST, metavar="DIR", help="write the site here, not in dist/"
    )
    commands = parser.add_subparsers(dest="command")
    serve = commands.add_parser("serve", help="build, then open the studio")
    serve.add_argument("--port", type=int, default=8000, help="0 picks a free port (default: %(default)s)")
    serve.add_argument("--no-open", action="store_true", help="print the address without opening a browser")
    commands.add_parser("test", add_help=False, help="set up, build, lint and test; arguments go to pytest")
    commands.add_parser("bench", add_help=False, help="set up, build and run the benchmarks")
    commands.add_parser("clients", add_help=False, help="test with Claude Code, Codex and Gemini CLI")
    options, passed_on = parser.parse_known_args()
    if options.command in {None, "serve"}:
        return parser.parse_args(), []
    if options.out != DIST:
        parser.error(f"{options.command} works on dist/; leave out --out")
    return options, passed_on


def main() -> None:
    options, passed_on = parse_arguments()
    if options.command in {None, "serve"}:
        build_site(options.out)
        if options.command == "serve":
            serve(options.out, options.port, not options.no_open)
        return
    if options.command == "clients":
        check_clients(ensure_venv(), passed_on)
        return
    with ThreadPoolExecutor(1) as pool:  # These keep one core busy, and installing programs the other.
        making_venv, building = pool.submit(ensure_venv), pool.submit(build_site, options.out)
        if options.command == "test":
            ensure_firefox()
            ensure_postgres()
            ensure_nginx()
        ensure_chromium(python := making_venv.result())
        building.result()
    if options.command == "test":
        run_checks(python, passed_on)
    else:
        run(python, "-m", "benchmarks", *passed_on)


if __name__ == "__main__":
    try:
        main()
    except (BuildError, OSError) as error:
        sys.exit(f"build.py: {error}")

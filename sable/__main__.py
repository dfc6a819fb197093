"""`python -m sable` is the `sable` command."""

from sable.hosts.cli.main import main

main()

"""`python -m sable` is the `sable` command."""

from sable.hosts.cli import main

main()

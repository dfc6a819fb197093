"""The `sable` command."""

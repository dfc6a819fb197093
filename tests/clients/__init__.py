"""Tests that need the real MCP clients. `python build.py clients` runs them."""

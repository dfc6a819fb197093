"""Sable without a page: `Studio` for Python, and a studio that lives in a file."""

"""Timings of everything that a user does, on the bundle that ships. Run `python build.py bench`."""

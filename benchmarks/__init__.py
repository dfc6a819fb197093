"""Timings in Chromium, on the bundle that ships. Run `python build.py bench`."""

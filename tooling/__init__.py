"""The parts of build.py. Each module needs only the standard library, unless it says otherwise."""

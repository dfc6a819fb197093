"""The parts of build.py. Importing one needs only the standard library, unless it says otherwise."""

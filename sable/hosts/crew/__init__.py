"""A kit with which coding agents paint as a crew of three, and the checks on their files."""

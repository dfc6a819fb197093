"""Stage 1: a mark as one or more touches, each a single pass of a tool."""

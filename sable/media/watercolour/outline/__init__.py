"""Stage 1: where a mark's water lies."""

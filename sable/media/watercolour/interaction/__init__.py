"""Stage 2: which other marks each one met, and how wet they were."""

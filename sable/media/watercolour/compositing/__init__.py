"""Stage 4: stains as pixels."""

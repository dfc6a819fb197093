"""Stage 2: what one touch picks up, and what it does to the paint at each pixel."""

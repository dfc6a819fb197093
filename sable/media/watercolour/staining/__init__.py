"""Stage 3: how the water moves a mark's pigment, and the stain that this leaves."""

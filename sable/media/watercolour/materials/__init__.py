"""What watercolour is painted with: brushes, papers and pigments."""

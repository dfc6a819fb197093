"""What oil is painted with: brushes, tubes and grounds."""

"""The person's side of the studio, with no browser."""

"""HTTP servers: one for the static site, and the salon."""

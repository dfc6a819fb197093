"""A still life to paint from: arranged in `arrangement`, and path-traced in `tracing`."""

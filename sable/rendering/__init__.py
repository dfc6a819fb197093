"""The pixels of a whole painting, in any medium."""

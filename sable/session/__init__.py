"""Commands, history and files: everything that changes or keeps a painting."""

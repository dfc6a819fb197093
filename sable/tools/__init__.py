"""The agent's tools, by subject."""

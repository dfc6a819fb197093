"""Ways of looking at a finished picture."""

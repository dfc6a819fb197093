"""The salon, over real HTTP."""

"""Duets: the moves that painters make, and the scores that come with the studio."""

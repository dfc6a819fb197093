"""The oil easel."""

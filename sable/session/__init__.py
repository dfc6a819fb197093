"""An open painting: its history, undo, versions and duets, and what each painter has in hand."""

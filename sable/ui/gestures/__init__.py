"""What a pointer does on the sheet, turned into commands."""

"""The painting as frozen data: a sheet, its layers and its marks."""

"""Stage 3: touches laid in order on tiles, laid again after an edit, and lit."""

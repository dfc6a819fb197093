"""Operations on pictures and other grids of numbers, with no knowledge of paint."""

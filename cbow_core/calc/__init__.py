"""Operations on named tables, as NumPy and cell by cell. It knows nothing of words."""

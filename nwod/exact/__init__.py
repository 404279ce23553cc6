"""Exact arithmetic on polynomials and endless series. It knows nothing of dice."""

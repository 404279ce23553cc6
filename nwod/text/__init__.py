"""Fractions and rows, written as text."""

"""From a view to its picture: axes, marks, tips and the digest."""

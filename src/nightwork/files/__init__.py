"""Nightwork's own files, and values as people type them: text in, checked rule objects out."""

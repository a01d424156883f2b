"""The one-roll takedown."""

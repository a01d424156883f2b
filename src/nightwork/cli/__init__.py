"""The `nightwork` command."""

"""Writes the browser build. `scripts/build-web` sets up, and then runs this."""

"""The GM screen and the players' view: pages rendered on the server, and kept live by a small script."""

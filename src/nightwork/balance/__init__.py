"""Odds for many attackers against many targets, as tables and charts, to judge rules and guards by."""

"""Dice: what a rule can ask for, and the drivers that answer it by rolling or by exact counting."""

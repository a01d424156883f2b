"""What the cards of the table show, worked out by the engine and put in order. No rule is written here."""

"""The takedown and the choke, the creatures they work on, and the house rules that bend them."""

"""Everything that can be done in a heist, each as a small immutable command."""

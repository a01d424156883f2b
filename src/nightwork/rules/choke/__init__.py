"""The choke, with bare hands or a garrote."""

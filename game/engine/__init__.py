"""The rules of blackjack, on the standard library alone. Every state is immutable."""

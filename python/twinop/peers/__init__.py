"""Other libraries as functions for `check`. docs/peers.md has what that found."""

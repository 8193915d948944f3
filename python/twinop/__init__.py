"""Python tools for twinop."""

"""The benchmark. See docs/speed.md."""

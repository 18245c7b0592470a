"""Seeded fuzzers for the C code and for the whole analysis. docs/limits.md says how to run them."""

"""Find the real error in a log."""

__version__ = "0.1.0"

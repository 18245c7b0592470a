"""Whole runs: the logs that an input holds, checked on every core and grouped by cause."""

"""Bytes to lines: decoding, pages, and a line without its colour and prefixes."""

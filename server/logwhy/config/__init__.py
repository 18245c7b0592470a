"""Users' logwhy.toml files."""

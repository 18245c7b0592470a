"""From findings to a verdict: merge, link, rank and give reasons."""

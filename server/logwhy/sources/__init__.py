"""From a printed location to a file on disk. Nothing here changes a verdict."""

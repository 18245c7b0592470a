"""An analysis as text, Markdown or JSON."""

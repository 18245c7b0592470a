"""The language server: handlers only decode, ask and encode."""

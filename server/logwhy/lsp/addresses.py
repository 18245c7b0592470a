"""Where a jump or a link leads."""

from __future__ import annotations

from lsprotocol import types
from pygls.uris import from_fs_path

from logwhy.sources.resolver import Target


def location_of(target: Target) -> types.Location:
    position = types.Position(target.line - 1, (target.column or 1) - 1)
    return types.Location(from_fs_path(target.path) or "", types.Range(position, position))


def address_of(location: types.Location) -> str:
    """With the fragment that editors read as a line and a column."""
    start = location.range.start
    return f"{location.uri}#L{start.line + 1}" + (f",{start.character + 1}" if start.character else "")


def web_address(address: str | None) -> str | None:
    """A cloned logwhy.toml can supply addresses, and a `command:` one would run in the editor."""
    return address if address and address.startswith(("https://", "http://")) else None

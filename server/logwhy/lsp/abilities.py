"""What the client said that it can show."""

from __future__ import annotations

from functools import reduce
from typing import Any, NamedTuple, cast

from lsprotocol import types


class Abilities(NamedTuple):
    markdown: bool = False
    related_information: bool = False
    code_description: bool = False
    definition_links: bool = False
    collapsed_text: bool = False
    most_folds: int | None = None
    watches_files: bool = False


def abilities_of(capabilities: types.ClientCapabilities) -> Abilities:
    def stated(name: str) -> Any:
        return reduce(lambda parent, key: getattr(parent, key, None), name.split("."), cast(Any, capabilities))

    formats = stated("text_document.hover.content_format")
    return Abilities(
        markdown=bool(formats) and formats[0] == types.MarkupKind.Markdown,
        related_information=bool(stated("text_document.publish_diagnostics.related_information")),
        code_description=bool(stated("text_document.publish_diagnostics.code_description_support")),
        definition_links=bool(stated("text_document.definition.link_support")),
        collapsed_text=bool(stated("text_document.folding_range.folding_range.collapsed_text")),
        most_folds=stated("text_document.folding_range.range_limit"),
        watches_files=bool(stated("workspace.did_change_watched_files.dynamic_registration")),
    )

import pytest_asyncio
from lsprotocol import types

from lsp.editor import full_capabilities, started, write_project


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def editor(tmp_path_factory):
    async with started(write_project(tmp_path_factory.mktemp("project")), full_capabilities(), "--stdio") as editor:
        yield editor


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def plain_editor(tmp_path_factory):
    """It states no capability and has no workspace."""
    folder = write_project(tmp_path_factory.mktemp("plain"))
    async with started(folder, types.ClientCapabilities(), has_workspace=False) as editor:
        yield editor

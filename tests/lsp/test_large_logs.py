import gzip

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from lsp.editor import ERROR, ERROR_LINE, LOG, full_capabilities, started

pytestmark = pytest.mark.asyncio(loop_scope="session")

FILLER = "compiled one more unit of the project\n"


async def test_an_excerpt_has_the_cause_at_its_original_number_and_working_jumps(editor):
    path = editor.folder / "huge.log.gz"
    path.write_bytes(gzip.compress((FILLER * 50_000 + LOG + FILLER * 50_000).encode()))
    uri, text = await editor.open_view("getExcerpt", path.as_uri())
    line = text.split("\n").index(f"{50_000 + ERROR_LINE + 1:6}  {ERROR}")
    (error,) = await editor.errors(uri)
    assert len(text) < 10_000
    assert "Run pip install ." in text
    assert error.range == editor.range_of(text, ERROR)
    assert await editor.jumps(uri, line, 12) == [((editor.folder / "shop" / "settings.py").as_uri(), 3)]


async def test_an_excerpt_of_what_is_no_log_is_refused_with_the_reason(editor):
    (editor.folder / "a.png").write_bytes(b"\x89PNG\r\n")
    with pytest.raises(JsonRpcException, match=r"cannot read a\.png: it is an image"):
        await editor.run("getExcerpt", (editor.folder / "a.png").as_uri())


async def test_a_growing_log_keeps_its_diagnostics_without_flicker(editor):
    uri = editor.open(LOG)
    await editor.errors(uri)
    for count in range(20):
        end = types.Position(LOG.count("\n") + count, 0)
        editor.edit(uri, FILLER, types.Range(end, end))
        await editor.errors(uri)
    assert all(published and published[0].message == ERROR for published in editor.published(uri))


async def test_long_work_shows_progress_that_ends(tmp_path):
    capabilities = full_capabilities()
    capabilities.window = types.WindowClientCapabilities(work_done_progress=True)
    (tmp_path / "huge.log").write_text("$ make\n$ make test\n" * 150_000)
    async with started(tmp_path, capabilities) as editor:
        await editor.run("getExcerpt", (tmp_path / "huge.log").as_uri())
        await editor.run("getVerdict", "file:///absent.log")
        (reports,) = editor.client.progress_reports.values()
        assert (reports[0].kind, reports[-1].kind) == ("begin", "end")

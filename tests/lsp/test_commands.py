import pytest
from lsprotocol import types

from lsp.editor import ERROR, LOG

pytestmark = pytest.mark.asyncio(loop_scope="session")

FLATTENED = " ".join(f"2026-01-05T10:00:00.0000000Z {line.strip()}" for line in ["😀", *LOG.splitlines()])


async def test_the_verdict_names_the_cause_and_says_that_the_log_is_flattened(editor):
    verdict = await editor.run("getVerdict", editor.open(FLATTENED))
    assert (verdict["outcome"], verdict["text"], verdict["flattened"]) == ("failed", "failed, 1 cause", True)
    assert [cause["message"] for cause in verdict["causes"]] == [ERROR]


async def test_the_readable_view_has_the_verdict_and_the_features_of_its_log(editor):
    uri, text = await editor.open_view("getReadableView", editor.open(FLATTENED))
    line = text.split("\n").index(ERROR)
    (error,) = await editor.errors(uri)
    assert "2026" not in text
    assert error.range == editor.range_of(text, ERROR)
    assert await editor.jumps(uri, line, 3) == [((editor.folder / "shop" / "settings.py").as_uri(), 3)]
    assert "yaml" in await editor.hover(uri, line, 3)
    assert any(first < line <= last for first, last in await editor.folds(uri))
    editor.close(uri)
    await editor.hover(uri, 0, 0)
    assert editor.published(uri)[-1] == []


async def test_a_place_has_its_counterpart_both_ways(editor):
    log = editor.open(FLATTENED)
    uri, text = await editor.open_view("getReadableView", log)
    in_log, in_view = (editor.range_of(each, "No module").start for each in (FLATTENED, text))
    for here, start, there, end in ((log, in_log, uri, in_view), (uri, in_view, log, in_log)):
        location = await editor.run("getCounterpart", here, start)
        assert (location["uri"], types.Position(**location["range"]["start"])) == (there, end)


async def test_the_summary_is_markdown(editor):
    assert f"### `{ERROR}`" in await editor.run("getSummary", editor.open(LOG))


async def test_a_document_that_is_not_open_gives_null(editor):
    assert await editor.run("getVerdict", "file:///absent.log") is None

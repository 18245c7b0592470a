import pytest
from markdown_it import MarkdownIt

from lsp.editor import ERROR, ERROR_LINE, EXIT_LINE, FRAME_LINE, LOG

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_cause_is_explained(editor):
    uri = editor.open(LOG)
    hover = await editor.hover(uri, ERROR_LINE, 4)
    assert all(part in hover for part in ("Likely cause", "`yaml`", "Why this line", f"({uri}#L{EXIT_LINE + 1},"))


async def test_a_consequence_and_a_repeat_link_to_their_cause(editor):
    uri = editor.open(LOG)
    hover = await editor.hover(uri, EXIT_LINE, 12)
    assert ERROR in hover and f"({uri}#L{ERROR_LINE + 1})" in hover
    uri = editor.open("main.c:3:5: error: 'total' undeclared\n" * 3)
    hover = await editor.hover(uri, 2, 25)
    assert "Repeat" in hover and f"({uri}#L1)" in hover
    assert "3 times" in await editor.hover(uri, 0, 25)


async def test_a_frame_shows_its_source_or_why_there_is_none(editor):
    hover = await editor.hover(editor.open(LOG), FRAME_LINE, 30)
    assert "Your code" in hover and "> 4 | import yaml" in hover
    assert "Not found" in await editor.hover(editor.open(LOG.replace("settings", "absent")), FRAME_LINE, 30)


async def test_a_frame_says_that_its_line_moved(editor):
    assert "moved from line 2" in await editor.hover(editor.open(LOG.replace("line 4", "line 2")), FRAME_LINE, 30)


async def test_ordinary_lines_have_no_hover(editor):
    uri = editor.open(LOG)
    assert [await editor.hover(uri, line, 0) for line in (1, EXIT_LINE + 1, 999)] == [None] * 3


async def test_a_client_without_markdown_gets_plain_text(plain_editor):
    hover = await plain_editor.hover(plain_editor.open(LOG), ERROR_LINE, 4)
    assert "yaml" in hover and "**" not in hover and "](" not in hover


@pytest.mark.parametrize("hostile", ["[x](command:evil)", "`![x](http://evil.test)", "``` <img src=evil> `` <evil:x>"])
async def test_log_text_never_becomes_markup(editor, hostile):
    uri = editor.open(LOG.replace("'yaml'", f"'{hostile}'").replace("settings.py", f"{hostile}.py"))
    for line in (FRAME_LINE, ERROR_LINE, EXIT_LINE):
        blocks = MarkdownIt().parse(await editor.hover(uri, line, 20) or "")
        tokens = [*blocks, *(child for block in blocks for child in block.children or ())]
        assert not {token.type for token in tokens} & {"image", "html_inline", "html_block"}
        assert all(token.attrs["href"].startswith((uri, "https://")) for token in tokens if token.type == "link_open")
    assert "evil" in await editor.hover(uri, EXIT_LINE, 20)

"""The outline, lenses, references, tokens, hints and the folds of error output."""

import asyncio
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio
from lsprotocol import types
from pygls.exceptions import JsonRpcRequestCancelled

from lsp.editor import ERROR, ERROR_LINE, LOG, full_capabilities, span, started

pytestmark = pytest.mark.asyncio(loop_scope="session")

EVERYTHING = span(0, 0, 1_000_000, 0)
STAMPED = "".join(
    f"2024-05-01T10:{0 if number < 4 else 5:02}:{number:02}.0000000Z {line}\n"
    for number, line in enumerate(LOG.splitlines())
)
STAMP_WIDTH = STAMPED.index(" ")
MISSING = "cart.c:3:10: fatal error: price.h: No such file or directory"
REPEATED = f"{MISSING}\n" * 3 + "make: *** [Makefile:4: all] Error 1\n"
LIBRARY_FRAME = '  File "/usr/lib/python3.12/site-packages/click/core.py", line 9, in main\n    return run()\n'
TRACE = f'Traceback (most recent call last):\n{LIBRARY_FRAME * 3}  File "shop/cli.py", line 2, in run\n{ERROR}\n'
OVEN_RULE = """\
[[rule]]
id = "bakery.cold-oven"
role = "crash"
pattern = 'The oven is cold'
explain = "Nobody lit it."
examples = ["The oven is cold"]
"""
TRAVIS = (
    "travis_fold:start:cache\r\x1b[0KRestoring\n"
    "travis_time:start:a\r\x1b[0K\ntravis_time:end:a:start=1,finish=2,duration=4000000000\r\x1b[0K\n"
    "travis_fold:end:cache\r\x1b[0K\n"
    "travis_time:start:b\r\x1b[0K\ntravis_time:end:b:start=1,finish=2,duration=5\r\x1b[0K\n"
    "between\ntravis_time:start:c\r\x1b[0K$ make\nworking\nstill working\n"
    "travis_time:end:c:start=1,finish=2,duration=7000000000\r\x1b[0K\n"
)


@asynccontextmanager
async def rich_editor(folder):
    capabilities = full_capabilities()
    document = capabilities.text_document
    document.document_symbol = types.DocumentSymbolClientCapabilities(hierarchical_document_symbol_support=True)
    document.folding_range.folding_range = types.ClientFoldingRangeOptions(collapsed_text=True)
    document.semantic_tokens = types.SemanticTokensClientCapabilities(
        requests=types.ClientSemanticTokensRequestOptions(range=True, full=True),
        token_types=[],
        token_modifiers=[],
        formats=[types.TokenFormat.Relative],
        server_cancel_support=True,
    )
    capabilities.workspace.code_lens = types.CodeLensWorkspaceClientCapabilities(refresh_support=True)
    async with started(folder, capabilities) as editor:
        yield editor


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def rich(tmp_path_factory):
    async with rich_editor(tmp_path_factory.mktemp("rich")) as editor:
        yield editor


def named(uri):
    return types.TextDocumentIdentifier(uri)


async def symbols(editor, uri):
    return list(await editor.client.text_document_document_symbol_async(types.DocumentSymbolParams(named(uri))))


async def lenses(editor, uri):
    found = await editor.client.text_document_code_lens_async(types.CodeLensParams(named(uri)))
    assert all((each.command.command, each.command.arguments[0]) == ("logwhy.showRange", uri) for each in found)
    return [(each.range.start.line, each.command.title, each.command.arguments[1]["start"]["line"]) for each in found]


async def hints(editor, uri, asked=EVERYTHING):
    params = types.InlayHintParams(text_document=named(uri), range=asked)
    return [(each.position.line, each.label) for each in await editor.client.text_document_inlay_hint_async(params)]


async def summaries(editor, text):
    found = await editor.client.text_document_folding_range_async(types.FoldingRangeParams(named(editor.open(text))))
    return [(each.start_line, each.end_line, each.collapsed_text) for each in found if each.collapsed_text]


async def all_tokens(editor, uri):
    return await editor.client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(named(uri)))


async def painted(editor, uri, text, asked=None):
    if asked:
        params = types.SemanticTokensRangeParams(text_document=named(uri), range=asked)
        data = (await editor.client.text_document_semantic_tokens_range_async(params)).data
    else:
        data = (await all_tokens(editor, uri)).data
    lines, found, line, start, end = text.split("\n"), [], 0, 0, 0
    for down, right, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, start = line + down, right + (0 if down else start)
        units = lines[line].encode("utf-16-le")
        assert (down or start >= end) and 0 < length <= len(units) // 2 - start
        end = start + length
        found.append((("dim", "error", "frame")[kind], units[2 * start : 2 * end].decode("utf-16-le")))
    return found


async def readable(editor, text):
    params = types.ExecuteCommandParams("logwhy.getReadableView", [editor.open(text)])
    view = await editor.client.workspace_execute_command_async(params)
    return view["uri"], view["text"]


async def test_the_outline_has_steps_with_their_causes(rich):
    install, run = await symbols(rich, rich.open(STAMPED))
    assert (install.name, install.detail, run.detail) == ("Run pip install .", "5 min 4 s", "failed, 7 s")
    assert [(each.name, each.range.start.line) for each in run.children] == [(ERROR, ERROR_LINE)]


async def test_the_outline_is_flat_for_a_plain_client(plain_editor):
    found = await symbols(plain_editor, plain_editor.open(LOG))
    assert [each.container_name for each in found] == [None, None, "Run python shop/settings.py"]


async def test_anonymous_timers_take_their_folds_name_or_are_left_out(rich):
    found = await symbols(rich, rich.open(TRAVIS))
    assert [(each.name, [(child.name, child.detail) for child in each.children]) for each in found] == [
        ("cache", [("cache", "4 s")]),
        ("make", []),
    ]


async def test_a_huge_outline_is_capped_and_keeps_the_failed_step(rich):
    found = await symbols(rich, rich.open(f"##[group]Run {'long ' * 30}\n##[endgroup]\n" * 2500 + LOG))
    assert (len(found), len(found[0].name), found[-1].detail) == (2000, 80, "failed")


async def test_lenses_lead_to_the_cause_and_on_to_its_repeats(rich):
    top, on_cause = await lenses(rich, rich.open("cc -c cart.c\n" + REPEATED))
    assert top == (0, f"Real error: {MISSING}", 1)
    assert on_cause == (1, "Real error, 2 repeats, 1 consequence", 2)


async def test_without_causes_the_lens_gives_only_a_known_outcome(rich):
    assert await lenses(rich, rich.open("make\nJob succeeded\n")) == [(0, "Passed", 1)]
    assert await lenses(rich, rich.open("a shopping list\n")) == []


async def test_a_message_cannot_draw_an_icon(rich):
    top, _ = await lenses(rich, rich.open(LOG.replace("'yaml'", "'$(check)'")))
    assert top[1].endswith("'$ (check)'")


async def test_references_list_the_repeats(rich):
    async def lines(line, with_first):
        params = types.ReferenceParams(
            context=types.ReferenceContext(with_first), text_document=named(uri), position=types.Position(line, 0)
        )
        return [each.range.start.line for each in await rich.client.text_document_references_async(params) or ()]

    uri = rich.open(REPEATED)
    assert [await lines(2, True), await lines(0, False), await lines(3, True)] == [[0, 1, 2], [1, 2], []]


async def test_traces_library_frames_and_repeats_fold_with_a_summary(rich):
    assert await summaries(rich, TRACE) == [
        (0, 7, "Traceback (most recent call last): (4 frames)"),
        (1, 6, "3 library frames"),
    ]
    assert await summaries(rich, REPEATED) == [(0, 2, f"{MISSING} (3 times)")]


async def test_tokens_dim_library_frames_and_bring_out_the_rest(rich):
    found = await painted(rich, rich.open(TRACE), TRACE)
    assert [kind for kind, _ in found] == ["dim", "dim", "dim", "frame", "error"]
    assert found[-1] == ("error", ERROR)


async def test_escapes_are_dimmed_even_inside_a_cause(rich):
    text = "\x1b[1m🍞 \x1b[32mbaking\x1b[0m\n" + LOG.replace("No module", "\x1b[31mNo module")
    found = await painted(rich, rich.open(text), text)
    assert found[:4] == [("dim", "\x1b[1m"), ("dim", "\x1b[32m"), ("dim", "\x1b[0m"), ("dim", "##[group]")]
    assert found[-4:-1] == [("error", "ModuleNotFoundError: "), ("dim", "\x1b[31m"), ("error", ERROR[21:])]


async def test_a_large_log_has_tokens_by_range_only(rich, plain_editor):
    text = "work\n" * 20_000 + STAMPED
    uri, line = rich.open(text), 20_000 + ERROR_LINE
    with pytest.raises(JsonRpcRequestCancelled):
        await all_tokens(rich, uri)
    assert await all_tokens(plain_editor, plain_editor.open(text)) is None
    stamp = STAMPED.splitlines()[ERROR_LINE][:STAMP_WIDTH]
    assert await painted(rich, uri, text, span(line, 0, line + 1, 0)) == [("dim", stamp), ("error", ERROR)]


async def test_hints_give_durations_and_silences_within_the_range(rich):
    uri = rich.open(STAMPED)
    assert await hints(rich, uri) == [(0, "took 5 min 4 s"), (3, "then 5 min 1 s of silence"), (4, "took 7 s")]
    assert await hints(rich, uri, span(3, 0, 4, 0)) == [(3, "then 5 min 1 s of silence")]


async def test_a_view_puts_everything_on_the_lines_that_it_shows(rich):
    uri, text = await readable(rich, TRAVIS)
    make = text.splitlines().index("$ make")
    assert (await symbols(rich, uri))[-1].range == span(make, 0, make + 2, len("still working"))
    assert (await rich.folds(uri))[-1][0] == make
    assert (make, "took 7 s") in await hints(rich, uri)
    uri, text = await readable(rich, STAMPED.replace(ERROR, f"\x1b[31m{ERROR}\x1b[0m"))
    found = await painted(rich, uri, text)
    assert ("error", ERROR) in found and "dim" not in dict(found)


async def test_an_empty_log_has_nothing(rich):
    uri = rich.open("")
    assert await symbols(rich, uri) == await lenses(rich, uri) == await hints(rich, uri) == []
    assert await painted(rich, uri, "") == await painted(rich, uri, "", EVERYTHING) == []


async def test_lenses_are_refreshed_after_a_change_of_rules_but_not_after_an_edit(tmp_path):
    async with rich_editor(tmp_path) as editor:
        refreshed = asyncio.Event()
        editor.client.protocol.fm.features[types.WORKSPACE_CODE_LENS_REFRESH] = lambda _: refreshed.set()
        uri = editor.open("")
        editor.edit(uri, "The oven is cold\nerror: no bread\n##[error]Process completed with exit code 1.\n")
        assert "oven" not in (await lenses(editor, uri))[0][1]
        assert not refreshed.is_set()
        config = tmp_path / "logwhy.toml"
        config.write_text(OVEN_RULE)
        changes = [types.FileEvent(config.as_uri(), types.FileChangeType.Created)]
        editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams(changes))
        await asyncio.wait_for(refreshed.wait(), 30)
        assert "oven" in (await lenses(editor, uri))[0][1]


async def test_a_silence_is_found_after_any_number_of_lines(rich):
    for count in (1, 31, 32, 33, 100):
        uri = rich.open("10:00:00 busy\n" * count + "10:02:00 busy\n" * 50)
        assert await hints(rich, uri) == [(count - 1, "then 2 min of silence")]

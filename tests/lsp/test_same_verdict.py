import os
from pathlib import Path

import pytest

from marked_logs import ROOT, analysis_of, offsets_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

SAMPLES = sorted(Path(os.environ["LOGWHY_SAMPLES"]).glob("*.txt")) if "LOGWHY_SAMPLES" in os.environ else []


@pytest.mark.parametrize("path", [*ROOT.glob("examples/*/build.log"), *SAMPLES], ids=lambda path: path.name)
async def test_the_editor_gets_the_causes_that_the_terminal_gets(editor, path):
    data = path.read_bytes()
    analysis, text = analysis_of(data), data.decode()
    errors = await editor.errors(editor.open(text))
    starts = [editor.position(text, len(data[:offset].decode())) for offset in offsets_of(analysis)]
    assert [error.range.start for error in errors] == starts
    assert [error.code for error in errors] == [cause.rule for cause in analysis.causes]

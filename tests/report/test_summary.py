import pytest
from markdown_it import MarkdownIt

from logwhy.report.secrets import masked
from marked_logs import logwhy

SECRET = "s3cr3tV4lu3s3cr3tV4lu3"


@pytest.mark.parametrize(
    "text",
    [
        f"fatal: unable to access 'https://ci:{SECRET}@git.example/a.git'",
        f"DB_PASSWORD={SECRET} ./migrate",
        f'{{"api_key": "{SECRET}"}}',
        f"token: {SECRET}",
        f"Authorization: Bearer {SECRET}",
        f"login --password {SECRET}",
        f"curl -u deploy:{SECRET} x",
        f"using ghp_{SECRET}",
        f"GET /a.zip?sig={SECRET}&x=1",
    ],
)
def test_evident_secrets_are_masked(text):
    assert SECRET[:8] not in masked(text)
    assert "***" in masked(text)


@pytest.mark.parametrize(
    "text", ["SyntaxError: Unexpected token: punc", "the password is wrong", "https://example.com:8080/a@b"]
)
def test_ordinary_text_is_left(text):
    assert masked(text) == text


def test_the_summary_holds_the_cause_and_neither_secrets_nor_markup():
    log = f"$ TOKEN={SECRET} make\na.c:1:1: error: unknown type name '```<img src=x>[a](http://x.example)'\n"
    log += "Finished: FAILURE\n"
    summary = logwhy("--format", "markdown", input=log.encode()).stdout.decode()
    html = MarkdownIt().render(summary)
    assert "failed, 1 cause" in summary
    assert "unknown type name" in html
    assert not any(part in html for part in (SECRET, "<img", "<a "))

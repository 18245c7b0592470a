import pytest

from sources.project import COMMIT, checkout

TRAVIS = (
    "$ git clone --depth=50 --branch=main https://github.com/acme/shop.git acme/shop\n"
    f"$ cd acme/shop\n$ git checkout -qf {COMMIT}\n"
)


@pytest.fixture(autouse=True)
def sources(project):
    project.add("src/cart.c", "old/cart.c", "cart.c")


@pytest.mark.parametrize("folder", ["/app", "/github/workspace", "/__w/shop/shop", "/usr/src/app", "/home/node/app"])
@pytest.mark.parametrize("setup", [checkout(), TRAVIS], ids=["github", "travis"])
def test_a_container_has_the_project_in_another_folder(project, setup, folder):
    assert project.jumps(f"{setup}{folder}/src/cart.c:3: x") == ["src/cart.c:3"]
    assert project.jumps(f"{setup}entering {folder}/build\n../src/cart.c:3: x") == ["src/cart.c:3"]


def test_a_name_alone_needs_the_quote_or_the_checkouts_name(project):
    assert project.jumps(f"{checkout()}at </app/cart.c> #3") == []
    assert project.jumps(f"{checkout()}at </app/cart.c> #3\n  something_else()") == []
    assert project.jumps(f"{checkout()}at </app/cart.c> #3\n  statement_3()") == ["cart.c:3"]
    assert project.jumps(f"{checkout()}at </__w/shop/shop/cart.c> #3") == ["cart.c:3"]


@pytest.mark.parametrize(
    "folder",
    [
        "/usr/share/tool",
        "/opt/tool",
        "/tmp/build-7",
        "/root/.cache/tool",
        "/app/third_party/zip",
        "/__w/_actions/other/lint/v1",
        "/home/runner/work/shop/other",
        "/home/runner/tool",
        "C:/Program Files/Tool",
    ],
)
def test_system_folders_and_other_projects_are_no_copy(project, folder):
    assert project.jumps(f"{checkout()}at <{folder}/src/cart.c> #3\n  statement_3()") == []


@pytest.mark.parametrize(
    "parent",
    ["/home/travis/build", "/Users/travis/build", "C:/Users/travis/build", "/home/travis/gopath/src/github.com"],
)
def test_travis_checks_out_under_the_repositorys_name(project, parent):
    assert project.jumps(f"{TRAVIS}{parent}/acme/shop/cart.c:3: x") == ["cart.c:3"]
    assert project.jumps(f"{TRAVIS}{parent}/other/tool/src/cart.c:3: x") == []
    link = project.resolve(f"{TRAVIS}{parent}/acme/shop/lib/gone.c:3: x").web
    assert link == f"https://github.com/acme/shop/blob/{COMMIT}/lib/gone.c#L3"

import os

from sources.project import checkout

FRAME = "at </ci/toy_modules/maths/utils.toy> #3"


def test_a_library_frame_never_opens_the_users_file(project):
    project.add("utils.toy", "maths/utils.toy")
    resolution = project.resolve(FRAME)
    assert resolution[:3] == ((), "package", "maths")
    assert "no copy" in resolution.reason


def test_the_users_frame_never_opens_a_librarys_file(project):
    project.add("toy_modules/maths/utils.toy")
    assert project.jumps("at </app/maths/utils.toy> #3") == project.jumps("at <utils.toy> #3") == []


def test_the_workspaces_copy_comes_first_even_if_git_ignores_it(project):
    project.add("toy_modules/maths/utils.toy", "../home/.toy/packages/maths-1/utils.toy")
    project.add(".gitignore", text="toy_modules/\n")
    assert project.jumps(FRAME) == ["toy_modules/maths/utils.toy:3"]


def test_a_library_inside_the_checkout_is_found_where_the_log_says(project):
    project.add("web/toy_modules/maths/utils.toy", "toy_modules/maths/utils.toy")
    log = f"{checkout(folder='/ci')}at </ci/web/toy_modules/maths/utils.toy> #3"
    assert project.jumps(log) == ["web/toy_modules/maths/utils.toy:3"]


def test_the_quote_picks_among_installed_versions(project):
    project.add("../home/.toy/packages/maths-1/utils.toy")
    project.add("../home/.toy/packages/maths-2/utils.toy", text="\n\nreturn a / b\n")
    assert len(project.jumps(FRAME)) == 2
    assert project.jumps(f"{FRAME}\n  return a / b") == ["../home/.toy/packages/maths-2/utils.toy:3"]
    assert project.jumps(f"{FRAME}\n  return a + b") == []


def test_a_variable_can_list_several_package_folders(project, monkeypatch):
    project.add("../depot/maths/Ab3xZ/utils.toy")
    monkeypatch.setenv(
        "TOY_DEPOT", os.pathsep.join(["", str(project.root.parent / "none"), f"{project.root.parent}/depot"])
    )
    assert project.jumps(FRAME) == ["../depot/maths/Ab3xZ/utils.toy:3"]


def test_a_link_takes_the_version_of_its_own_package(project):
    log = f"installed maths 1.2\ninstalled other 9.9\n{FRAME}"
    assert project.resolve(log).web == "https://toys.example/maths/1.2/utils.toy#L3"
    assert project.resolve(f"installed other 9.9\n{FRAME}").web is None


def test_the_runtime_links_to_its_commit(project):
    resolution = project.resolve("toy at abc123\nat </usr/share/toy/core/list.toy>")
    assert (resolution.owner, resolution.web) == ("runtime", "https://toys.example/runtime/abc123/core/list.toy")

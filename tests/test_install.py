"""causelab as a user installs it, outside the checkout. Only its dependencies are borrowed from here."""

import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import httpx
import pytest

from tests.support.server import Server, process_environment

ROOT = Path(__file__).parent.parent
PARTS = (".dev", "app", "analysis", "migrations", "static", "templates")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The work tree as it is now, committed to a repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    for part in PARTS:
        shutil.copytree(
            ROOT / part, folder / part, symlinks=True, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ("git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in ("init", "add .", "commit --no-verify --no-gpg-sign --message=Copy"):
        run(*git, *step.split())
    return folder


def wheel(repository, folder):
    # By way of the source archive, as for a release.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, repository)
    return next(folder.glob("*.whl"))


def git_url(repository, _folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_a_study_from_a_folder_with_clashing_files(repository, tmp_path, source):
    venv, work = tmp_path / "venv", tmp_path / "work"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    # A folder named in a .pth file has its own .pth files ignored, so the checkout stays out of sight.
    [packages] = venv.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    options = ("--no-deps", "--no-build-isolation", "--no-index", "--no-compile", "--ignore-installed")
    run(venv / "bin/python", "-m", "pip", "install", *options, source(repository, tmp_path), cwd=tmp_path)
    where = run(venv / "bin/python", "-c", "import causelab.locations as at; print(at.STATIC)", cwd=tmp_path)
    assert Path(where.strip()).is_relative_to(packages)

    assert [path.name for path in packages.iterdir() if not path.suffix] == ["causelab"]

    work.mkdir()
    for name in ("app.py", "analysis.py", "gunicorn.conf.py"):
        (work / name).write_text("raise SystemExit('The working folder was imported.')")
    script = "from causelab.analysis.models import race; import causelab.cli"
    run(venv / "bin/python", "-c", script, cwd=work)
    environment = {"CAUSELAB_HOME": str(tmp_path / "home")}
    with (
        Server(environment, program=venv / "bin/causelab", cwd=work) as server,
        httpx.Client(base_url=server.url, verify=False, timeout=30, follow_redirects=True) as browser,
    ):
        simulate = (venv / "bin/causelab", "simulate", "mouse-gene-1a", "-n", "1", "--url", server.url)
        run(*simulate, cwd=work, env=process_environment(environment))
        assert browser.get("/static/paradigms/mouse_gene/mouse.svg").is_success
        first_account = re.search(r"one-time link: (\S+)", server.output)[1]
        assert "password" in browser.get(first_account).raise_for_status().text


def test_the_editable_install_has_one_name_too(tmp_path):
    script = "from importlib.util import find_spec as f; print([bool(f(n)) for n in %r])"
    names = ["causelab.analysis", "app", "analysis", "tests", "migrations"]
    assert run(sys.executable, "-I", "-c", script % names, cwd=tmp_path).strip() == str([True] + [False] * 4)

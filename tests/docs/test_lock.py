import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
LOCK = (ROOT / "requirements.lock").read_text(encoding="utf-8")


def test_the_lock_meets_every_requirement():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    project = settings["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    locked = dict(re.findall(r"^([\w.-]+)==(\S+)", LOCK, re.MULTILINE))
    for group in (*groups, *settings["dependency-groups"].values()):
        for wanted in map(Requirement, group):
            version = locked.get(canonicalize_name(wanted.name))
            assert version, f"{wanted} is not locked. Run: scripts/lock"
            assert version in wanted.specifier, f"{wanted} is locked at {version}. Run: scripts/lock"


def test_the_lock_holds_only_versions_and_hashes():
    line = re.compile(r"#[^:]*:?|[\w.-]+==[\w.+!]+( ;[^:/]+)? \\|    --hash=sha256:\w{64}( \\)?")
    assert [text for text in LOCK.splitlines() if not line.fullmatch(text)] == []

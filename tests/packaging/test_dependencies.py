"""The lock and the credits page keep step with pyproject.toml."""

import re
from importlib.metadata import PackageNotFoundError, metadata, requires

import pytest
from packaging.markers import default_environment
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from aac_app.cli.model_catalog import offered


@pytest.fixture(scope="module")
def locked(root):
    lines = (root / "packaging" / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [re.fullmatch(r"([a-z0-9-]+)==([\w.]+)", line) for line in lines if not line.startswith("#")]
    assert all(pins), "only plain pins work on every system, and with every package index"
    assert len({pin[1] for pin in pins}) == len(pins)
    return dict(pin.groups() for pin in pins)


@pytest.fixture(scope="module")
def credits_page(root):
    return (root / "docs" / "credits.md").read_text(encoding="utf-8")


def is_unlocked(requirement, locked, **computer):
    if requirement.marker and not requirement.marker.evaluate({"extra": "", **computer}):
        return False
    version = locked.get(canonicalize_name(requirement.name))
    return not (version and requirement.specifier.contains(version))


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13"])
@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
def test_the_lock_meets_every_requirement(requirements, locked, python, system):
    computer = {"python_version": python, "sys_platform": system}
    unlocked = [each for group in requirements.values() for each in group if is_unlocked(each, locked, **computer)]
    assert not unlocked, "run packaging/lock.py"


def test_the_lock_holds_what_the_libraries_need_in_turn(requirements, locked):
    direct = [each.name for each in requirements[""] if not each.marker]
    needs = [Requirement(line) for name in direct for line in requires(name) or ()]
    assert [str(need) for need in needs if is_unlocked(need, locked, **default_environment())] == []


def declared_licence(library):
    fields = metadata(library)
    classifiers = [line for line in fields.get_all("Classifier", ()) if line.startswith("License ::")]
    first_line = fields.get("License", "").partition("\n")[0]
    return fields.get("License-Expression") or " ".join([first_line, *classifiers]).strip()


def family(licence):
    return set(re.findall(r"Apache|BSD|L?GPL|MIT|MPL|PSF", licence.replace("Python Software Foundation", "PSF")))


def test_the_credits_give_each_library_the_licence_that_it_declares(requirements, credits_page):
    table = credits_page.partition("## Libraries")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (`.+`) \| (.+) \|$", table, re.MULTILINE)
    credited = {name: licence for names, licence in rows for name in re.findall(r"`(.+?)`", names)}
    assert set(credited) == {each.name for extra, group in requirements.items() if extra != "dev" for each in group}
    for library, licence in credited.items():
        try:
            declared = declared_licence(library)
        except PackageNotFoundError:  # an extra that is not installed
            continue
        assert not declared or family(licence) == family(declared) != set(), f"{library} declares {declared}"


def test_the_credits_name_every_model_on_offer(credits_page):
    assert [model.name for model in offered() if f"`{model.name}`" not in credits_page] == []

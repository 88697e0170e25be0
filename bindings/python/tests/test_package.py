import doctest
import re
import runpy
from pathlib import Path

import pytest

import flipfive

HERE = Path(__file__).parents[1]


def test_the_manual_is_true(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    manual = (HERE / "../../docs/python.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(manual, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, attempted > 30) == (0, True)


def test_the_readme_runs(capsys: pytest.CaptureFixture[str]) -> None:
    [example] = re.findall(r"```python\n(.*?)```", (HERE / "README.md").read_text(), re.DOTALL)
    exec(example, {})
    assert len(capsys.readouterr().out.splitlines()) == 3


def test_the_result_classes_are_those_of_the_schema() -> None:
    script = runpy.run_path(str(HERE / "generate_results.py"))
    assert script["generate"]() == script["OUTPUT"].read_text(), "run generate_results.py"


def test_the_package_has_the_engines_version_and_its_types() -> None:
    assert flipfive.__version__ == flipfive.info().version
    installed = {path.name for path in Path(flipfive.__file__).parent.iterdir()}
    assert {"py.typed", "_native.pyi"} <= installed

import re

from conftest import ROOT


def test_the_manuals_examples_run(room):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    assert len(blocks) >= 4
    exec("\n".join(blocks), {})
    assert room.with_name("known.jsonl").exists()

"""The bot in the author's guide, saved and run as the guide says."""

import re
from pathlib import Path

from tests.support.commands import output

GUIDE = (Path(__file__).parents[2] / "docs" / "writing-a-bot.md").read_text(encoding="utf-8")


def test_the_guides_bot_has_twenty_lines_and_wins_as_often_as_the_guide_says(tmp_path):
    source = re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1]
    assert len(source.splitlines()) == 20
    (tmp_path / "settler.py").write_text(source)
    table = output(re.search(r"starhall (simulate .*)", GUIDE)[1], cwd=tmp_path)
    assert re.search(r"settler:Settler +(\S+)", table)[1] == re.search(r"It wins (\d+)", GUIDE)[1]

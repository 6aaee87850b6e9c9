import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import ridgeq

PAGE = Path(__file__).resolve().parents[2] / "docs" / "python.md"


def test_every_example_runs(photo, tmp_path):
    shutil.copy(photo, tmp_path)
    environment = os.environ | {"PYTHONPATH": str(Path(ridgeq.__file__).parents[1])}
    printed = []
    for example in re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL):
        (tmp_path / "example.py").write_text(example)
        printed.append(
            subprocess.check_output([sys.executable, "example.py"], cwd=tmp_path, env=environment, text=True)
        )
    assert printed[0].startswith(f"{ridgeq.score(photo)[0].score} ")
    assert re.match(r"count +24\b", printed[-1])

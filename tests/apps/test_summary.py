import subprocess
import sys


def test_own_types_are_shown_and_remembered_aliases_are_announced(tmp_path):
    (tmp_path / "a.txt").write_text("Το πλοίο Αριάδνη έφτασε χθες στον Πειραιά.", "utf-8")
    (tmp_path / "a.csv").write_text("alias,type,action\nΑριάδνη,SHIP,find\n", "utf-8")

    def extract(*words):
        command = [sys.executable, "-m", "onoma.apps", "extract", "a.txt", "-o", "out", *words]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    done = extract("--aliases", "a.csv")
    assert "SHIP           Αριάδνη (1)" in done.stdout, done.stderr
    done = extract()
    assert "Remembered from earlier runs: --aliases" in done.stderr and "SHIP" in done.stdout

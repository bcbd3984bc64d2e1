import sys
import time

from samovar._progress import choose_progress


def test_in_a_notebook_a_bar_is_redrawn_in_place_and_wiped_at_the_end(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "ipykernel", object())

    with choose_progress(True) as progress:
        progress.note("Solving.")
        progress.advance(0.25, "step 10")
        progress.advance(0.5, "end")

    assert capsys.readouterr().out.split("\r") == [
        "Solving.\n[#####---------------] 25% step 10",
        "[##########----------] 50% end    ",
        " " * 30,
        "",
    ]


def test_a_log_gets_a_line_every_five_seconds(capsys, monkeypatch):
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    second = 0
    monkeypatch.setattr(time, "monotonic", lambda: second)

    with choose_progress(True) as progress:
        for second in range(12):
            progress.advance(second / 20, f"step {second}")

    assert capsys.readouterr() == ("", "25% step 5\n50% step 10\n")

from types import SimpleNamespace

from hmgen.train import progress_bar


def test_a_jobs_log_has_the_pace_and_the_wait_for_input(monkeypatch, caplog):
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(progress_bar, "time", clock)

    def slow_batches():
        for step in (11, 12):
            clock.now += 1
            yield step

    with caplog.at_level("INFO", "hmgen"), progress_bar.ProgressBar(10, 12, 32, True) as bar:
        for step in bar.timed(slow_batches()):
            clock.now += 3
            bar.advance(step, 0.5)
    assert caplog.messages == ["step 12/12  loss 0.500  0:00:00 left  8 examples/s  25% waiting for input"]

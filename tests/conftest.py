import gc
import os

from hypothesis import settings

# The tests run on every core already, so NumPy's further threads would only spin.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# By default, the collector spends a tenth of the time going through all that has been imported.
gc.set_threshold(50_000, 20, 100)

# Seeded, so that a failure here is a failure everywhere.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # what has been imported stays to the end


def pytest_terminal_summary(terminalreporter):
    reasons = [report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])]
    if tools := [tool for reason in reasons if (tool := reason.partition("Skipped: needs ")[2])]:
        terminalreporter.write_line(
            f"{len(tools)} tests were skipped because these are missing: {', '.join(sorted(set(tools)))}. "
            "On Debian, `sudo .ci/install` adds them.",
            yellow=True,
        )

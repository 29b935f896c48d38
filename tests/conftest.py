from hypothesis import settings

# Seeded, so that a failure here is a failure everywhere.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_terminal_summary(terminalreporter):
    reasons = [report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])]
    if tools := [tool for reason in reasons if (tool := reason.partition("Skipped: needs ")[2])]:
        terminalreporter.write_line(
            f"{len(tools)} tests were skipped because these are missing: {', '.join(sorted(set(tools)))}. "
            "On Debian, `sudo .ci/install` adds them.",
            yellow=True,
        )

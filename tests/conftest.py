from tests.shared_data import DATA, NO_DATA


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if count := sum(NO_DATA in report.longreprtext for report in skipped):
        terminalreporter.write_line(
            f"{count} tests were skipped because they need real transcripts in {DATA}. "
            "Set POLYWER_SHARED to use another folder's data/."
        )

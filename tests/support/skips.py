"""Under CI a skipped test fails, so that a missing service or browser cannot pass unseen."""

import os

import pytest

NO_SHARED_FOLDER = "the reference folder ../shared is absent"


def fail_if_skipped(report):
    if not (os.environ.get("CI") and report.skipped):
        return report
    reason = report.longrepr[2] if isinstance(report.longrepr, tuple) else "it is marked as an expected failure"
    if NO_SHARED_FOLDER not in reason:
        report.outcome = "failed"
        report.longrepr = f"CI allows no skip. {reason}"
        vars(report).pop("wasxfail", None)
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))

from tests import report_paths

BROWSER = "firefox"


def test_the_view_survives_reload_and_back(opened):
    report_paths.keep_the_view_through_reload_and_back(opened)


def test_errors_can_be_stepped_through_and_heard(opened, tmp_path):
    report_paths.step_through_errors_and_listen(opened, tmp_path)

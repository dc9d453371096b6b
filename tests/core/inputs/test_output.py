import pytest

import polywer
from polywer.output.files import open_output, write_output
from tests.input_files import write


def test_a_file_is_replaced_whole_and_keeps_its_permissions(tmp_path):
    path = write(tmp_path, "out.html", "old")
    path.chmod(0o600)
    write_output(path, "né", inputs=[])
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == ("né".encode(), 0o600)
    assert list(tmp_path.iterdir()) == [path]


def test_an_interrupted_write_leaves_things_as_they_were(tmp_path):
    path = write(tmp_path, "out.html", "old")
    with pytest.raises(KeyboardInterrupt), open_output(path, inputs=[]) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.parametrize("name", ["in/a.txt", "in/../in/a.txt", "link", "hard"])
@pytest.mark.parametrize("given", ["in", "in/a.txt"])
def test_an_input_is_never_overwritten(tmp_path, name, given):
    path = write(tmp_path, "in/a.txt", "mine")
    (tmp_path / "link").symlink_to(path)
    (tmp_path / "hard").hardlink_to(path)
    with pytest.raises(polywer.InputError, match="is an input"):
        write_output(tmp_path / name, "report", inputs=[tmp_path / given])
    assert path.read_text() == "mine"


def test_a_path_that_cannot_be_written_is_explained(tmp_path):
    with pytest.raises(polywer.InputError, match="the folder does not exist"):
        write_output(tmp_path / "no/out.html", "", inputs=[])
    with pytest.raises(polywer.InputError, match="is a folder"):
        write_output(tmp_path, "", inputs=[])

"""Files on disk, and pictures."""

import base64
import struct

import bl_search
import pytest


def test_a_file_is_read_by_its_keyword_alone(lab, tmp_path):
    path = tmp_path / "note.txt"
    path.write_text("At noon.")
    assert [page.content for page in bl_search.fetch(file=[path, str(path)]).pages] == ["At noon."] * 2
    for refused in (lambda: bl_search.fetch(path.as_uri()), lambda: bl_search.search("tide", file=path)):
        with pytest.raises(bl_search.SearchError, match="invalid_request"):
            refused()


def test_a_picture_has_its_type(lab, tmp_path):
    path = tmp_path / "dot.bmp"
    path.write_bytes(b"BM" + struct.pack("<IIIIHHHHI", 30, 0, 26, 12, 1, 1, 1, 24, 0))
    image = bl_search.fetch(file=path, view="image").pages[0].image
    assert isinstance(image, bl_search.Image)
    assert image.mime == "image/png" and base64.b64decode(image.data).startswith(b"\x89PNG")

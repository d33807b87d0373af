from hypothesis import given
from hypothesis import strategies as st

from mage_project.utils import files
from mage_project.utils.readers import lines


@given(
    st.lists(st.tuples(st.text("ab", max_size=4), st.sampled_from(["\n", "\r\n", "\r"]))),
    st.integers(1, 9),
)
def test_lines_keep_their_numbers_wherever_a_chunk_ends(tmp_path, monkeypatch, ended, chunk_bytes):
    content = ("first\n" + "".join(text + end for text, end in ended) + "last").encode()
    (tmp_path / "a.txt").write_bytes(content)
    monkeypatch.setattr(files, "CHUNK_BYTES", chunk_bytes)
    monkeypatch.setattr(lines, "CHUNK_BYTES", 8)

    chunks = lines.TextFile(tmp_path / "a.txt").chunks()

    numbered = [line for chunk in chunks for line in enumerate(chunk.lines(), chunk.first_line)]
    assert numbered == list(enumerate(content.splitlines(), 1))

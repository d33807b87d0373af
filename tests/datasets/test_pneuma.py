import pytest
from hypothesis import given
from hypothesis import strategies as st

from mage_project.utils import files
from mage_project.utils.errors import Refused
from mage_project.utils.readers import lines
from tests.parsing import parse

HEADER = "track_id; type; traveled_d; avg_speed; lat; lon; speed; lon_acc; lat_acc; time\n"


def line(track_id, samples=3, step=0.04):
    points = (f"37.98; 23.73; {track_id}.5; -0.0000; 0.1; {n * step:.6f}; " for n in range(samples))
    return f"{track_id}; Car; 12.5; 30.1; {''.join(points)}"


def recording(*vehicles):
    return HEADER + "".join(f"{vehicle}\n" for vehicle in vehicles)


@given(st.lists(st.integers(1, 30), min_size=1, max_size=12))
def test_every_sample_becomes_a_point_of_its_own_track(tmp_path, monkeypatch, lengths):
    monkeypatch.setattr(lines, "CHUNK_BYTES", 300)
    monkeypatch.setattr(files, "CHUNK_BYTES", 200)
    vehicles = list(enumerate(lengths, 1))
    parsed = parse("pneuma", tmp_path / "a.csv", recording(*(line(*each) for each in vehicles)))
    assert parsed.tables["pneuma_points"].select("track_id", "speed_kmh", "time_s").rows() == [
        (track, track + 0.5, round(n * 0.04, 6))
        for track, length in vehicles
        for n in range(length)
    ]


@pytest.mark.parametrize("lost", [0, 1])
def test_both_halves_of_a_broken_line_are_rejected_wherever_it_broke(lost, tmp_path):
    whole = line(12)
    for at in range(1, len(whole.rstrip("; ")) - lost):
        halves = whole[:at], whole[at + lost :]
        parsed = parse("pneuma", tmp_path / "a.csv", recording(line(2), *halves, line(13)))
        assert parsed.rejected_lines == [3, 4], halves
        assert parsed.rows["track_id"].to_list() == [2, 13]
        assert parsed.tables["pneuma_points"].height == 6


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (line(2).replace("23.73", "east", 1), "'east' is not a number"),
        (line(2).replace("23.73", "", 1), "is not a number"),
        (line(2).replace("23.73", "nan", 1), "is not a number"),
        (line(2) + "37.98; ", "its last sample has 1 of 6 values"),
        (line(1), "track 1 is already on line 2"),
        ("some words", "it has no samples"),
    ],
)
def test_a_bad_line_is_rejected_alone(bad, reason, tmp_path):
    parsed = parse("pneuma", tmp_path / "a.csv", recording(line(1), bad, line(3)))
    ((number, why, text),) = parsed.rejects
    assert (number, text) == (3, bad)
    assert reason in why
    assert parsed.tables["pneuma_points"]["track_id"].to_list() == [1, 1, 1, 3, 3, 3]


@pytest.mark.parametrize("missing", [4, 14, 30])
def test_a_file_cut_off_in_a_sample_is_refused(missing, tmp_path):
    with pytest.raises(Refused, match="cut off in the middle of line 3"):
        parse("pneuma", tmp_path / "a.csv", recording(line(1), line(2))[:-missing])


def test_the_words_empty_dataset_are_refused(tmp_path):
    with pytest.raises(Refused, match=r"not a pNEUMA recording.*Empty Dataset"):
        parse("pneuma", tmp_path / "a.csv", "Empty Dataset")


def test_the_early_editions_milliseconds_become_seconds(tmp_path):
    early = (
        "track_id; type; traveled_distance; avg_speed; lat; lon; speed; tan_accel; lat_accel; time"
    )
    parsed = parse("pneuma", tmp_path / "a.csv", f"{early}\n{line(1, step=40)}\n")
    assert parsed.tables["pneuma_points"]["time_s"].to_list() == [0, 0.04, 0.08]


def test_a_table_of_vehicles_without_samples_is_refused_in_plain_words(tmp_path):
    with pytest.raises(Refused, match="has only the first four"):
        parse("pneuma", tmp_path / "a.csv", "track_id;type;traveled_d;avg_speed\n1;Bus;2;3\n")


def test_a_recording_whose_first_line_is_broken_loads_the_others(wayhouse, tmp_path):
    (tmp_path / "a.csv").write_text(recording(line(1)[:40], line(1)[40:], line(2)))
    wayhouse.run("load", "pneuma", tmp_path / "a.csv", "--no-build")
    assert (wayhouse.count("raw.pneuma_tracks"), wayhouse.count("meta.rejects")) == (1, 2)

"""Turns what was typed after --station into station ids."""

import unicodedata
from collections.abc import Iterable, Mapping

from mage_project.utils.errors import WayhouseError

ALL = "all"

# The names in the service's catalogue, so that a saved file can be loaded with no network.
KNOWN = {
    1: "Kohtla-Järve",
    3: "Lahemaa",
    4: "Narva",
    5: "Liivalaia",
    6: "Rahu",
    7: "Õismäe",
    8: "Tartu",
    9: "Vilsandi",
    10: "Saarejärve",
    11: "Muuga 1",
    16: "Paldiski",
    21: "Sillamäe",
    33: "Tahkuse",
    38: "Sinimäe",
    40: "VKG",
    41: "Sillamäe 2",
    44: "Kiviõli",
}


def station_ids(typed: Iterable[int | str], names: Mapping[int, str]) -> tuple[int, ...]:
    """Each station once. A number is taken as it is; a name or `all` is looked up in `names`."""
    return tuple(dict.fromkeys(station for word in typed for station in _ids_of(word, names)))


def _ids_of(word: int | str, names: Mapping[int, str]) -> list[int]:
    if isinstance(word, int):
        return [word]
    if _plain(word) == ALL:
        return sorted(names)
    matches = {number: name for number, name in names.items() if _plain(name) == _plain(word)}
    if not matches:
        raise WayhouseError(
            f"No station is called {word!r}. Give --station a number, or one of {_listed(names)}."
        )
    if len(matches) > 1:
        raise WayhouseError(
            f"Several stations are called {word!r}: {_listed(matches)}. Give --station its number."
        )
    return [*matches]


def _plain(name: str) -> str:
    """`Kohtla-Järve` is `kohtlajarve`: no letter case, diacritics, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def _listed(names: Mapping[int, str]) -> str:
    return ", ".join(f"{name} ({number})" for number, name in sorted(names.items()))

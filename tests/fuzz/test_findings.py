"""What fuzzing has found, cut down to its cause. A target raises only what its reader is not meant to."""

import pytest

from tests.fuzz.seeds import BACKUPS, DOCUMENTS, PLATFORMS
from tests.fuzz.targets import TARGETS

FOUND = {
    "amounts": ["¥一亿亿亿亿", "$" + "9" * 18 + " trillion", "$nine" + " hundred" * 7 + " trillion"],
    "language": [
        "-٣1.1",
        "9" * 4400,
        "{{ " + "9" * 4400 + " }}",
        "{" * 3000,
        "a.n" + " + 1" * 3000,
        "{{ a" + ".b" * 3000 + " }}",
    ],
    "yaml": ["a: !!float =", "a: !!bool perhaps", 'a: !!int ""', "a: " + "9" * 4400],
    "documents": [
        *(f"<table><tr><td>a<br>{sign}b</table>" for sign in ("\x02", "\x0c", "&#2;", "&#x1F;")),
        "<table>" * 1500,
        DOCUMENTS[3].replace("schemas.", "other."),
        *(DOCUMENTS[3].replace('"2"', f'"{span}"') for span in ("$2", 10**12)),
    ],
    "backups": [BACKUPS[0].replace('{"row":"end"', '{"a":' * 3000)],
    "platforms": [
        PLATFORMS[0].replace('"rows"', '"id"'),
        *(PLATFORMS[0].replace('"attachments": [', f'"attachments": [{{"blocks": {odd}}}, ') for odd in ("1", '"F"')),
    ],
    "statements": [b"><Docu", "①<Doc", "{}<DE "],
    "bibtex": ["@article{k,\n title = {%s},\n year = 2020,\n}" % (unit * 40) for unit in ('\\"{o', "\\sqrt[")],
}


@pytest.mark.parametrize("target", sorted(TARGETS.keys() - {"chat"}))
def test_a_reader_gets_through_its_seeds_and_all_that_once_broke_it(target, tmp_path):
    read, seeds = TARGETS[target](tmp_path)
    for text in (*seeds, *FOUND.get(target, ())):
        read(text if isinstance(text, bytes) else text.encode())

"""A program that writes out a workbook's sheets, one pickle each. It imports nothing of sayso, to start at once.

calamine sets aside a sheet's whole rectangle, of up to 100 million cells, and ends its process if it cannot. A file
with two cells that lie far apart must not do that to the bot.
"""

import contextlib
import pickle
import resource
import sys
from collections.abc import Iterator
from typing import Any

MOST_CELLS = 25_000_000
MEGABYTES = 2000
SECONDS = 120


def _sheets(file: str, wanted: str | None = None) -> Iterator[tuple[str, list[list[Any]]] | list[str] | str]:
    """Each name with its cells. Or the names, if the wanted one is not among them. Or why it cannot be read."""
    from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_path(file) as book:
            if wanted is not None and wanted not in book.sheet_names:
                yield book.sheet_names
                return
            visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
            knows_merges = not file.lower().endswith(".ods")
            for name in visible if wanted is None else [wanted]:
                sheet = book.get_sheet_by_name(name, load_merged_cells=knows_merges)
                if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > MOST_CELLS:
                    sys.exit(1)
                # A formula that failed is not an empty cell, which may mean "no cap".
                rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                grid = [[cell.value if isinstance(cell, CellError) else cell for cell in row] for row in rows]
                # A label that spans rows belongs to each of them. An amount that does would be counted twice.
                for (top, left), (bottom, _) in sheet.merged_cell_ranges or () if knows_merges else ():
                    for row in grid[top + 1 : bottom + 1]:
                        if left < len(row) and type(grid[top][left]) not in (int, float):
                            row[left] = grid[top][left]
                yield name, grid
    except (CalamineError, OSError) as error:
        if "Cell limit exceeded" in str(error):
            sys.exit(1)
        yield str(error)


if __name__ == "__main__":
    limits = {resource.RLIMIT_DATA: MEGABYTES << 20, resource.RLIMIT_CPU: SECONDS, resource.RLIMIT_CORE: 0}
    for limit, most in limits.items():
        with contextlib.suppress(ValueError):  # The limit is already lower, or the system has none.
            resource.setrlimit(limit, (most, most))
    for each in _sheets(*sys.argv[1:]):
        pickle.dump(each, sys.stdout.buffer)
        sys.stdout.flush()

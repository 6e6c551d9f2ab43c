import io
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from zoneinfo import ZoneInfo

import matplotlib
import numpy as np
import pytest
from PIL import Image

from sayso.agents.equipment import chart, chart_letters
from sayso.agents.equipment.faults import Limit
from tests.agents.analysis.rig import alarm, at, series

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
WAVE = 60 + 10 * np.sin(np.arange(121) / 9)
LINE, GOOD, RED = (0x0B, 0x5C, 0xAD), (0x8F, 0xBF, 0x9F), (0xC6, 0x28, 0x28)


def draw(values=WAVE, label="temperature", **more):
    return chart.draw([series("t", values, label, "°C")], at(0), at(120), **more)


def pixels(png, colour):
    """Where the first panel has that colour: the shares of its height, from the top, and of its width."""
    panel = np.asarray(Image.open(io.BytesIO(png)))[196:396, 124:868]
    rows, columns = np.nonzero((panel == colour).all(axis=2))
    return rows / 200, columns / 744


@pytest.mark.parametrize("lost", ["null", "absent"])
def test_a_gap_is_left_empty(lost):
    values = {n: None if 40 < n < 80 else v for n, v in enumerate(WAVE) if lost == "null" or not 40 < n < 80}
    _, columns = pixels(draw(values), LINE)
    assert columns.min() < 0.01 and columns.max() > 0.99
    assert not ((columns > 0.35) & (columns < 0.65)).any()


def test_a_value_that_is_logged_only_when_it_changes_stands_until_then():
    readings = dict.fromkeys(np.linspace(0, 1, 20), 10) | {5: 0}
    rows, columns = pixels(chart.draw([series("t", readings)], at(0), at(5)), LINE)
    assert np.ptp(rows[columns < 0.95]) < 0.05


def test_a_lone_reading_and_a_spike_among_many_are_seen():
    assert pixels(draw({60: 5}), LINE)[1].mean() == pytest.approx(0.5, abs=0.01)
    many = dict.fromkeys(np.linspace(0, 120, 50_001), 1.0) | {90.0001: 9.0}
    rows, columns = pixels(draw(many), LINE)
    assert columns[rows < 0.5].mean() == pytest.approx(0.75, abs=0.01)


def test_limits_and_alarms_are_marked_where_they_belong():
    rows, _ = pixels(png := draw(limits=[Limit("t", 90), Limit("other", 0)]), RED)
    assert np.ptp(rows) < 0.03 and rows.max() < pixels(png, LINE)[0].min()
    _, columns = pixels(draw(alarms=[alarm(30, "E201"), alarm(500, "E201")]), RED)
    assert columns.mean() == pytest.approx(0.25, abs=0.01)


def test_a_good_shift_is_laid_over_the_period():
    good = series("t", dict.fromkeys(range(-1440, -1380), 30))
    rows, columns = pixels(draw(good=[good], good_since=at(-1440)), GOOD)
    assert rows.min() > 0.8 and columns.max() == pytest.approx(0.5, abs=0.02)


def test_text_is_never_read_as_mathematics():
    assert draw(title=r"$\nonsense{$ 100%", label="$x^2$") != draw(title=r"$\nonsense{$ 100%", label="$x^{2}$")


def test_the_same_data_gives_the_same_bytes_on_any_thread_and_under_any_settings():
    alone = [draw(title=title) for title in "ab"]
    with matplotlib.rc_context({"text.usetex": True, "figure.facecolor": "red"}), ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda title: draw(title=title), "abab")) == alone * 2


def test_chinese_is_drawn_in_chinese():
    if not chart_letters.chinese_font():
        pytest.skip("no Chinese font is installed")
    assert draw(label="温度", language="zh") != draw(label="压力", language="zh")


def test_with_no_chinese_font_it_is_in_english_with_the_signals_names(monkeypatch):
    monkeypatch.setattr(chart_letters, "chinese_font", lambda: None)
    limits = [Limit("t", 80)]
    chinese = draw(label="主轴温度", title="#A327 主轴过热", language="zh", limits=limits)
    assert chinese == draw(label="t", title="#A327", limits=limits)


@pytest.mark.parametrize("values", [[], [None] * 5, [0] * 5, [1e15, -1e15], [1e-9, 2e-9]])
def test_odd_readings_still_give_a_picture(values):
    assert Image.open(io.BytesIO(draw(values))).width == 900


def test_times_follow_the_wall_clock_when_it_changes():
    night = datetime(2026, 3, 28, 21, tzinfo=ZoneInfo("Europe/Berlin"))
    ticks = chart._ticks(night.timestamp(), 11 * 3600, night.tzinfo)
    assert {at / 3600: text for at, text in ticks.items()} == {
        0: "21:00",
        3: "03-29",
        5: "03:00",
        8: "06:00",
        11: "09:00",
    }


def test_fonts_are_not_opened_again_for_each_thread_that_asks_for_a_chart():
    from matplotlib.font_manager import _get_font

    draw()
    opened, together = _get_font.cache_info().misses, threading.Barrier(4)
    with ThreadPoolExecutor(4, initializer=together.wait) as pool:
        list(pool.map(lambda _: draw(), range(4)))
    assert _get_font.cache_info().misses == opened

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.agents.equipment import faults
from sayso.agents.equipment.changes import find_changes
from sayso.agents.equipment.faults import Cause, Fault, Limit
from sayso.agents.equipment.faults_grammar import parse
from sayso.agents.equipment.signals import Reading, gather, summarise
from sayso.tools.files.problems import Mistake
from tests.agents.analysis.rig import alarm, at, holds_at, series, signals


def judge(when, readings, minute, **more):
    return faults.judge(Fault("E1", "", when), readings, [at(minute)], **more)


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ("a + b * 2 = 16", True),
        ("(a + b) × 2 ≥ 26", True),
        ("a - b - 1 == 6 AND a / 5 / 2 == 1", True),
        ("-b^2 == -9 and b² = 9", True),
        ("abs(b - a) > 6.5 and min(a, b) == 3 and max(a, b, 11) == 11", True),
        ("5 < a < 9", False),
        ("9 < a", True),
        ("a < 0 and b < 0 or b <> 0", True),
        ("not a above 9", False),
        ("A＞9且b小于4", True),
        ("gone > 1", None),
        ("gone != 1", None),
        ("not gone > 1", None),
        ("gone * 0 == 0", None),
        ("gone ^ 0 == 1", None),
        ("max(gone, a) > 1", None),
        ("a / (b - 3) > 1", None),
        ("gone > 1 and a > 1", None),
        ("gone > 1 and a < 1", False),
        ("gone > 1 or a > 1", True),
        ("gone > 1 or a < 1", None),
        ("gone > 1 for 5 min", None),
    ],
)
def test_a_condition_is_true_false_or_unknown(when, holds):
    assert judge(when, signals(a=[10], b=[3]), 0).holds is holds


@pytest.mark.parametrize(
    ("readings", "why"), [({30: 90}, "missing"), ({19: 90, 20: None}, "dead"), ({10: 90}, "stale")]
)
def test_a_signal_with_no_present_value_is_named_with_the_reason(readings, why):
    (test,) = judge("t < 80", signals(t=readings), 20).tests
    assert (test.holds, test.value, test.why, test.lacking) == (None, None, why, "t")


@pytest.mark.parametrize(
    ("readings", "minute", "holds", "why", "seconds"),
    [
        ([70] * 4 + [85] * 7, 10, True, None, 360),
        ([70] * 7 + [85] * 4, 10, False, "too_short", 180),
        ([70] * 7 + [85] * 40, 10, False, "too_short", 180),
        ([85] * 8 + [70, 85, 85], 10, False, "too_short", 60),
        ([85] * 8 + [None, 85, 85], 10, None, "gap", 60),
        ({0: 85, 1: 85, 9: 85, 10: 85}, 10, None, "gap", 60),
        ({0: 85, 10: 85}, 10, None, "gap", 0),
        ({**dict.fromkeys(range(7), 70), 7: 85, 8: 85, 12: 85, 13: 85}, 13, None, "gap", 60),
        ([85] * 3, 2, None, "gap", 120),
        ([70] * 5 + [85] * 6, 9.5, True, None, 300),
        ([85] * 10 + [70], 10, False, None, None),
    ],
)
def test_only_unbroken_readings_prove_a_duration(readings, minute, holds, why, seconds):
    judgement = judge("t > 80 for 5 min", signals(t=readings), minute)
    (test,) = judgement.tests
    assert (judgement.holds, test.holds, test.why, test.seconds, test.needed) == (holds, holds, why, seconds, 300)


@given(st.lists(st.sampled_from([70, 85, 85, 85]), min_size=12, max_size=30), st.sets(st.integers(0, 29)))
def test_losing_readings_never_turns_a_verdict_into_its_opposite(values, lost):
    fault, times = Fault("E1", "", "t > 80 for 4 min"), [at(minute) for minute in range(len(values))]
    whole = holds_at(fault, signals(t=values), times)
    holed = holds_at(fault, signals(t=[None if n in lost else v for n, v in enumerate(values)]), times)
    assert whole[4:] == [min(values[n - 4 : n + 1]) > 80 for n in range(4, len(values))]
    assert all(after in (before, None) for before, after in zip(whole, holed, strict=True))


def test_a_duration_spans_signals_that_are_read_at_different_paces():
    readings = {
        "t": series("t", [60] * 50 + [75] * 21, "主轴温度", "°C"),
        "room": series("room", dict.fromkeys(range(0, 70, 10), 25), "室温", "°C"),
    }
    (test,) = judge("主轴温度-室温>40持续15分钟", readings, 70).tests
    assert (test.holds, test.subject, test.unit, test.value, test.seconds) == (True, "主轴温度 − 室温", "°C", 50, 1200)


def test_a_negated_comparison_is_told_the_right_way_round():
    (test,) = judge("(not t > 80) for 5 min", signals(t=[85] * 8 + [70] * 3), 10).tests
    assert (test.sign, test.holds, test.why, test.seconds) == ("<=", False, "too_short", 120)


def test_a_dead_sensor_gives_way_to_its_alternative():
    (test,) = judge("either(t, motor) > 80", signals(t=[None], motor=[83]), 0).tests
    assert (test.holds, test.subject, test.instead_of) == (True, "motor", "t")
    (test,) = judge("either(t, motor) > 80", signals(t=[70], motor=[83]), 0).tests
    assert (test.holds, test.subject, test.instead_of) == (False, "t", None)


def test_an_alarm_counts_for_ten_minutes_and_an_unread_log_says_nothing():
    log = [alarm(5, "W-310")]
    assert [judge("alarm w310", {}, minute, alarms=log).holds for minute in (4, 12, 16)] == [False, True, False]
    assert judge("报警W310", {}, 12, alarms=log).tests[0].seconds == 420
    assert judge("alarm W310", {}, 12).holds is None


def test_occurrences_are_counted_and_a_rule_is_found_with_no_alarm():
    fault, readings = Fault("E1", "", "t > 80"), signals(t=[85, 70, None, 85, 70])
    judgement = faults.judge(fault, readings, [at(n) for n in range(4)])
    assert (judgement.met, judgement.timed) == (2, 3)
    assert faults.last_held(fault, readings, at(0), at(5)) == at(3)
    assert faults.last_held(fault, readings, at(1), at(3)) is None


def test_causes_are_ranked_by_their_evidence_and_what_speaks_against_them():
    readings = signals(t=[60] * 60 + [85] * 10, flow=[14] * 60 + [8] * 10, load=[40] * 70)
    causes = [
        Cause("heavy cut", ["load rose"]),
        Cause("pump dead", ["flow fell"], ["flow > 2"]),
        Cause("bearing", ["vibration > 4"]),
        Cause("chiller", ["t rose", "room > 35"]),
        Cause("filter", ["flow fell", "flow < 10 for 5 min"], ["load > 90"]),
    ]
    changes = find_changes(readings, at(55), at(70))
    judgement = faults.judge(Fault("E1", "", "t > 80", causes=causes), readings, [at(69)], [], changes)
    assert [(c.text, c.standing, len(c.evidence), len(c.against), len(c.unknown)) for c in judgement.causes] == [
        ("filter", "likely", 2, 0, 0),
        ("chiller", "possible", 1, 0, 1),
        ("bearing", "unchecked", 0, 0, 1),
        ("pump dead", "unlikely", 1, 1, 0),
        ("heavy cut", "unlikely", 0, 1, 0),
    ]
    fell = judgement.causes[0].evidence[0]
    assert (fell.found, fell.usual, fell.value, fell.at) == ("fell", 14, 8, at(60))
    assert judgement.signals == ["t", "flow", "load"]
    assert judgement.limits == [Limit("t", 80), Limit("flow", 10), Limit("load", 90)]


def test_an_entry_of_read_fault_is_judged_like_a_row():
    fault = faults.from_manual("E1", "Cold", signal="oil temp (°C)", below=-5.0, minutes=2.0)
    assert faults.judge(fault, {"oil temp (°C)": series("oil temp (°C)", [-6] * 4)}, [at(3)]).holds is True


@pytest.mark.parametrize(
    ("when", "told"),
    [
        ("t > 80 °C", "Leave units out"),
        ("t > 80 5 min", "`5` is out of place"),
        ("t > 8,6", "decimals with a point"),
        ("t > 80 for 5", "needs a duration"),
        ("spindle temp > 80", "double quotes"),
        ("t", "compared with nothing"),
        ("t >", "ends too soon"),
        ("(t > 1", "never closed"),
        ("ab(t) > 1", "Did you mean `abs`"),
        ("a > 1 and b > 1 for 5 min", "not clear what `for` covers"),
        ("t rose for 5 min", "only comparisons"),
        ("either(t, 0) < 5", "in place of a dead sensor"),
        ("1 > 2", "compares no signal"),
        ("(" * 200 + "t > 1" + ")" * 200, "too long"),
    ],
)
def test_a_mistake_in_a_condition_comes_with_its_mend(when, told):
    with pytest.raises(Mistake, match=told):
        parse(when)


PIECES = ["a", "gone", "1", "0", ">", "=", "-", "/", "^", "(", ")", "and", "or", "not", "for 2 min", "rose", "a > 1"]


@given(st.lists(st.sampled_from([*PIECES, "alarm W1", "either(", "abs(", ","]), min_size=1, max_size=7))
def test_whatever_is_accepted_can_be_judged(pieces):
    with contextlib.suppress(Mistake):
        assert judge(" ".join(pieces), signals(a=[2, None, 3]), 2).tests


def test_readings_in_any_order_are_summed_up_without_the_missing_ones():
    rows = [(3, 7.0), (0, 5.0), (1, None), (2, 9.0), (2, 1.0), (4, 100.0)]
    summary = summarise(gather(Reading("t", at(n), value) for n, value in rows)["t"], at(0), at(4))
    assert (summary.count, summary.low, summary.low_at, summary.high, summary.last) == (3, 1, at(2), 7, 7)

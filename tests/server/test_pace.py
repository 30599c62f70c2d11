import pytest

from domain.refusal import Refusal
from server.application.rate_limits import Pace
from tests.support.server import Server, ambush, refusal


def taken(pace, seat="a"):
    """How many commands the seat may send at this instant."""
    for count in range(1000):
        try:
            pace.take(seat)
        except Refusal:
            return count
    return 1000


@pytest.mark.parametrize(("later", "allowed"), [(0, 0), (1, 5), (3600, 10)])
def test_a_seat_earns_its_rate_each_second_and_saves_up_two_seconds(later, allowed):
    now = 0.0
    pace = Pace(5, lambda: now)
    assert taken(pace) == 10
    now += later
    assert taken(pace) == allowed


def test_a_rate_of_0_is_no_limit():
    assert taken(Pace(0)) == 1000


def test_a_seat_that_is_too_fast_is_refused_alone_and_its_repeats_are_still_answered(tmp_path):
    with Server(tmp_path, "--rate-limit", "1") as server:
        table = server.table(ambush())
        alice, bob = table.seat("Alice"), table.seat("Bob")
        replies = [table.send("roll d6 --roll 1", alice, id=str(n)) for n in range(40)]
        accepted = [reply for reply in replies if reply.status_code == 200]
        assert {refusal(reply) for reply in replies if reply not in accepted} == {(429, "too-fast")}
        assert table.summary()["position"] == 1 + len(accepted)
        assert {table.send("roll d6 --roll 1", alice, id="0").text for _ in range(10)} == {replies[0].text}
        table.run("roll d6", token=bob)

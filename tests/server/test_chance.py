import re

from server.application.game import Chance
from tests.support.dice import system_die


def test_the_servers_die_shows_each_of_its_faces_and_no_other():
    assert {system_die(Chance(), 20) for _ in range(5_000)} == set(range(1, 21))


def test_no_id_comes_twice_though_fights_draw_from_one_stock():
    ids = [chance.new_id("a") for chance in (Chance(), Chance()) for _ in range(600)]
    assert len(set(ids)) == len(ids)
    assert all(re.fullmatch("a[0-9a-f]{10}", one) for one in ids)

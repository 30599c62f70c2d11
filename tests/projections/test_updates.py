from tests.support.creatures import HAG, PELL, WREN
from tests.support.fights import Bout, seat
from tests.support.random_fights import Mirror


def test_a_players_button_to_take_an_attack_back_goes_once_another_attack_follows():
    bout = Bout(WREN, PELL, HAG)
    phone = Mirror(bout, seat("Wren"))
    phone.follow(bout.send("attack mire", seat("Wren")))
    assert phone.view["history"]["undo"]
    phone.follow(bout.send("attack pell --as mire --roll 1"))
    assert phone.view["history"]["undo"] == []

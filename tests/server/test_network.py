import socket

import ifaddr
import pytest

from server import network
from server.network import Reach


def adapters(monkeypatch, **addresses):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def test_the_home_network_comes_before_virtual_adapters(monkeypatch):
    adapters(
        monkeypatch,
        lo="127.0.0.1",
        docker0="172.17.0.1",
        eth1="169.254.0.9",
        eth0="10.0.0.2",
        wlan0="192.168.1.7",
    )
    assert network.lan_addresses() == ["192.168.1.7", "10.0.0.2", "172.17.0.1"]


@pytest.mark.parametrize("everywhere", ["0.0.0.0", "::", ""])
def test_links_for_phones_name_the_lan_and_the_dms_names_this_computer(monkeypatch, everywhere):
    adapters(monkeypatch, wlan0="192.168.1.7")
    reach = Reach(everywhere, 80)
    assert reach.link(reach.local, "dm", "t") == "http://127.0.0.1:80/dm#t"
    assert reach.link(reach.local, "join", "t") == "http://192.168.1.7:80/join#t"


def test_a_link_keeps_the_name_by_which_its_asker_came(monkeypatch):
    adapters(monkeypatch, wlan0="192.168.1.7")
    assert Reach("0.0.0.0", 80).link("https://table.example", "join", "t") == "https://table.example/join#t"


def test_with_no_network_links_still_work_on_this_computer(monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1")
    reach = Reach("0.0.0.0", 80)
    assert reach.link(reach.local, "screen", "t") == "http://127.0.0.1:80/table#t"


def test_small_frames_are_not_held_back():
    with network.listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)

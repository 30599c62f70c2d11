import socket

import ifaddr
import pytest

from server.application import network
from server.application.network import Reach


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


@pytest.mark.parametrize("real", ["en0", "wlan0", "wlp3s0", "wlx00c0ca123456", "eth0", "enp0s31f6", "eno1"])
@pytest.mark.parametrize(
    "virtual", ["bridge100", "lxdbr0", "wg0", "utun4", "ztabc123", "office", "enterprise"]
)
def test_a_real_interface_comes_first_whatever_the_other_is_called(monkeypatch, real, virtual):
    adapters(monkeypatch, **{virtual: "192.168.64.1", real: "172.20.10.2"})
    assert network.lan_addresses() == ["172.20.10.2", "192.168.64.1"]


def test_wifi_comes_before_a_cable_and_an_unknown_interface_before_a_virtual_one(monkeypatch):
    adapters(monkeypatch, lxdbr0="192.168.0.1", br0="10.0.1.2", eth0="10.0.2.2", wlan0="10.0.3.2")
    assert network.lan_addresses() == ["10.0.3.2", "10.0.2.2", "10.0.1.2", "192.168.0.1"]


def test_an_address_with_no_neighbours_comes_last(monkeypatch):
    found = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, prefix, name)])
        for name, ip, prefix in (("office", "192.168.9.2", 32), ("lan", "10.0.0.2", 24))
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert network.lan_addresses() == ["10.0.0.2", "192.168.9.2"]


@pytest.mark.parametrize(
    "virtual",
    [
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)"),
        ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2"),
        ("TAP-Windows Adapter V9", "Ethernet 3"),
        ("WireGuard Tunnel", "home"),
    ],
)
@pytest.mark.parametrize(
    "real", [("Intel(R) Wi-Fi 6 AX201 160MHz", "WLAN"), ("Realtek PCIe GbE Family Controller", "Ethernet")]
)
def test_on_windows_both_names_of_an_adapter_count(monkeypatch, virtual, real):
    found = [
        ifaddr.Adapter("{GUID}", description, [ifaddr.IP(ip, 24, name)])
        for (description, name), ip in ((virtual, "192.168.56.1"), (real, "10.0.0.2"))
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert network.lan_addresses() == ["10.0.0.2", "192.168.56.1"]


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

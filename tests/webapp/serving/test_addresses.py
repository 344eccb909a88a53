import socket
from urllib.parse import urlsplit

import ifaddr
import pytest

from webapp.serving.addresses import CannotListen, resolve, urls
from webapp.serving.server import listen


@pytest.fixture
def interfaces(monkeypatch):
    def install(**addresses):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP((ip, 0, 0) if ":" in ip else ip, 24, name)])
            for name, ip in addresses.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return install


def test_the_home_network_comes_before_containers_and_tunnels(interfaces):
    interfaces(
        lo="127.0.0.1",
        docker0="172.17.0.1",
        vboxnet0="192.168.56.1",
        eth1="169.254.3.3",
        eth0="10.0.0.7",
        wlan0="192.168.1.5",
    )
    assert urls("0.0.0.0", 8000) == [
        f"http://{ip}:8000" for ip in ("192.168.1.5", "10.0.0.7", "192.168.56.1", "172.17.0.1")
    ]


def test_a_computer_with_no_network_still_has_an_address(interfaces):
    interfaces(lo="127.0.0.1")
    assert urls("0.0.0.0", 8000) == ["http://127.0.0.1:8000"]


@pytest.mark.parametrize(("host", "url"), [("127.0.0.1", "127.0.0.1:81"), ("::1", "[::1]:81")])
def test_a_chosen_host_is_the_only_address(interfaces, host, url):
    interfaces(wlan0="192.168.1.5")
    assert urls(host, 81) == [f"http://{url}"]


@pytest.mark.parametrize(
    ("dual_stack", "hosts"), [(True, ["192.168.1.5", "[fd00::5]"]), (False, ["[fd00::5]"])]
)
def test_every_address_means_ipv4_only_where_the_socket_takes_it(
    interfaces, monkeypatch, dual_stack, hosts
):
    interfaces(lo="::1", wlan0="192.168.1.5", wlan1="fd00::5", wlan2="fe80::5")
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: dual_stack)
    assert urls("::", 81) == [f"http://{host}:81" for host in hosts]


@pytest.mark.parametrize("host", ["::", "[::]", "::1", "::ffff:127.0.0.1", "", "localhost"])
def test_each_printed_address_answers(monkeypatch, host):
    if ":" in host and not socket.has_dualstack_ipv6():
        pytest.skip("This computer has no IPv6.")
    loopback = {4: ["127.0.0.1"], 6: ["::1"]}  # They stand in for the network's addresses.
    monkeypatch.setattr("webapp.serving.addresses.network_addresses", lambda v=4: loopback[v])
    with listen(host, 0) as listener:
        printed = [urlsplit(url) for url in urls(*listener.getsockname()[:2])]
        assert len(printed) == (2 if host in ("::", "[::]") else 1)
        for url in printed:
            with socket.create_connection((url.hostname, url.port), timeout=60) as client:
                accepted, (_, port, *_) = listener.accept()
                accepted.close()
                assert port == client.getsockname()[1]


@pytest.mark.parametrize("host", ["192.168.1.255", "255.255.255.255", "224.0.0.1", "fe80::1"])
def test_an_address_that_no_browser_can_open_is_refused(interfaces, host):
    interfaces(wlan0="192.168.1.5")
    with pytest.raises(CannotListen, match="No browser can open"):
        resolve(host)


def test_a_name_that_cannot_be_one_is_refused():
    with pytest.raises(CannotListen, match="Check --host"):
        resolve("a..b")

import ifaddr
import pytest

from webapp.serving.addresses import urls


@pytest.fixture
def interfaces(monkeypatch):
    def install(**addresses):
        adapters = [
            ifaddr.Adapter(
                name, name, [ifaddr.IP(ip, 24, name), ifaddr.IP(("::1", 0, 0), 64, name)]
            )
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

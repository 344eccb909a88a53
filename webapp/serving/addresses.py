"""Where phones can reach this computer, found without contacting anyone."""

import ipaddress

import ifaddr

EVERY_INTERFACE = "0.0.0.0"

# Containers, virtual machines and VPNs have private addresses that no phone can reach.
_VIRTUAL_PREFIXES = ("br-", "bridge", "tap", "tun", "utun", "veth", "virbr", "wg", "zt")
_VIRTUAL_WORDS = ("docker", "hyper-v", "tailscale", "vbox", "virtual", "vmnet", "vmware", "vpn")


def is_loopback(host: str) -> bool:
    """Whether the name means "this computer" to whoever uses it."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.lower() == "localhost"
    return address.is_loopback or address.is_unspecified


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be the home network's first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL_PREFIXES) or any(w in name for w in _VIRTUAL_WORDS)
        for ip in adapter.ips:
            if isinstance(ip.ip, str):
                address = ipaddress.IPv4Address(ip.ip)
                if not (address.is_loopback or address.is_link_local):
                    home = ip.ip.startswith("192.168.")
                    ranked.append((virtual, not address.is_private, not home, ip.ip))
    return [entry[-1] for entry in sorted(ranked)]


def urls(host: str, port: int) -> list[str]:
    """The addresses of a server that listens on `host`, best first."""
    hosts = [host]
    if host in (EVERY_INTERFACE, "::"):
        hosts = network_addresses() or ["127.0.0.1"]
    return [f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}" for name in hosts]

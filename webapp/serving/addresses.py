"""Where phones can reach this computer, found without contacting anyone."""

import socket
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Interface, IPv6Address, ip_address

EVERY_IPV4_ADDRESS = "0.0.0.0"
EVERY_ADDRESS = "::"

# Containers, virtual machines and VPNs have private addresses that no phone can reach.
_VIRTUAL_PREFIXES = ("br-", "bridge", "tap", "tun", "utun", "veth", "virbr", "wg", "zt")
_VIRTUAL_WORDS = ("docker", "hyper-v", "tailscale", "vbox", "virtual", "vmnet", "vmware", "vpn")


class CannotListen(Exception):
    """The message says why, and what to do."""


def is_loopback(host: str) -> bool:
    """Whether the name means "this computer" to whoever uses it."""
    try:
        address = ip_address(host)
    except ValueError:
        return host.lower() == "localhost"
    return address.is_loopback or address.is_unspecified


def resolve(host: str) -> str:
    """The numeric address that `--host` stands for. A name with both kinds gives its IPv4 one."""
    try:
        found = socket.getaddrinfo(host.strip("[]") or EVERY_IPV4_ADDRESS, None)
    except (OSError, UnicodeError) as error:
        raise CannotListen(f"Cannot listen on {host}: {error}. Check --host.") from error
    address = min((ip_address(entry[4][0]) for entry in found), key=lambda one: one.version)
    address = getattr(address, "ipv4_mapped", None) or address
    # The system would listen on these without complaint.
    if _is_group(address) or (address.version == 6 and address.is_link_local):
        raise CannotListen(
            f"No browser can open {host}. Give --host one of this computer's own addresses, "
            "or leave it out."
        )
    return str(address)


def network_addresses(version: int = 4) -> list[str]:
    """This computer's addresses, the likeliest to be the home network's first."""
    ranked = []
    for adapter, ip, _prefix in _interfaces():
        name, address = adapter.lower(), ip_address(ip)
        virtual = name.startswith(_VIRTUAL_PREFIXES) or any(w in name for w in _VIRTUAL_WORDS)
        if address.version == version and not (address.is_loopback or address.is_link_local):
            ranked.append((virtual, not address.is_private, not ip.startswith("192.168."), ip))
    return [entry[-1] for entry in sorted(ranked)]


def urls(address: str, port: int) -> list[str]:
    """Where a server that listens on this numeric address answers, best first."""
    hosts = [address]
    if address == EVERY_IPV4_ADDRESS:
        hosts = network_addresses() or ["127.0.0.1"]
    elif address == EVERY_ADDRESS:
        ipv4 = network_addresses() if socket.has_dualstack_ipv6() else []
        hosts = ipv4 + network_addresses(6) or ["::1"]
    return [f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}" for name in hosts]


def _is_group(address: IPv4Address | IPv6Address) -> bool:
    """Whether this is a multicast or broadcast address, which takes no connection."""
    networks = [IPv4Interface((ip, n)).network for _, ip, n in _interfaces() if ":" not in ip]
    broadcasts = {network.broadcast_address for network in networks if network.num_addresses > 2}
    return address.is_multicast or address in {*broadcasts, IPv4Address("255.255.255.255")}


def _interfaces() -> Iterator[tuple[str, str, int]]:
    """Each address, between its adapter's name and the length of its network's prefix."""
    import ifaddr  # The app on a phone alone is shipped without it.

    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            yield (
                adapter.nice_name,
                ip.ip if isinstance(ip.ip, str) else ip.ip[0],
                ip.network_prefix,
            )

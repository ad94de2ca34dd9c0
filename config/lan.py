"""This machine's addresses on the table's network, read from its adapters."""

import socket
from ipaddress import IPv4Address

import ifaddr

# Containers, virtual machines and VPNs have addresses too, but no phone at the table can reach them.
VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vbox", "virtual", "hyper-v", "vmnet", "vmware"),
    *("bridge1", "vmenet"),  # macOS numbers its virtual machines' bridges from 100
    *("tun", "tail", "wg", "zt"),
)


def addresses() -> list[str]:
    """The likeliest to be the table's Wi-Fi comes first."""
    found = [
        (adapter.nice_name.lower(), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [(name, address) for name, address in found if not (address.is_loopback or address.is_link_local)]
    return [str(address) for _, address in sorted(usable, key=lambda pair: _unlikeliness(*pair))]


def host_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, name.partition(".")[0] + ".local"]


def _unlikeliness(adapter: str, address: IPv4Address) -> tuple[bool, ...]:
    virtual = any(word in adapter for word in VIRTUAL)
    return virtual, not address.is_private, not str(address).startswith("192.168.")

"""This computer's network addresses, read from /proc, as the cabinet may open no network socket."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address
from pathlib import Path

NET = Path("/proc/net")
_OWN_IPV4 = re.compile(r"-- ([0-9.]+)\n(?: +/.*\n)*? +/32 host LOCAL")
GLOBAL_SCOPE = "00"
TEMPORARY, DEPRECATED, TENTATIVE = 0x01, 0x20, 0x40


def addresses() -> list[str]:
    """Those that another computer could reach it on, IPv4 first. Empty except on Linux."""
    found: list[IPv4Address | IPv6Address] = []
    with suppress(OSError):
        found += map(IPv4Address, _OWN_IPV4.findall((NET / "fib_trie").read_text()))
    with suppress(OSError):
        for line in (NET / "if_inet6").read_text(errors="replace").splitlines():
            digits, _, _, scope, flags, *_ = line.split()
            if scope == GLOBAL_SCOPE and not int(flags, 16) & (TEMPORARY | DEPRECATED | TENTATIVE):
                found.append(IPv6Address(int(digits, 16)))
    return [str(address) for address in dict.fromkeys(found) if not address.is_loopback]

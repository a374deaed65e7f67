"""The installed coin protocols, by name."""

from hardware.acceptor import AcceptorSettings
from kiosk.entry_points import load_group
from kiosk.errors import quoted, spelling

GROUP = "card_cabinet.acceptors"


def _checked_protocol(kind: type[AcceptorSettings]) -> str:
    """The name of a protocol that can be used. Raises, saying what it lacks, for any other."""
    lacks = [] if isinstance(getattr(kind, "protocol", None), str) else ["protocol"]
    if lacks := [*lacks, *sorted(kind.__abstractmethods__)]:
        raise TypeError(f"{kind.__name__} must define {' and '.join(lacks)}")
    if "__dataclass_fields__" not in vars(kind):
        raise TypeError(f"put @dataclass(frozen=True) above {kind.__name__}")
    if kind.protocol != spelling(kind.protocol):
        raise ValueError(f"write the protocol {quoted(kind.protocol)} in small letters and hyphens")
    return kind.protocol


_loaded, PROTOCOL_WARNINGS = load_group(GROUP, AcceptorSettings, _checked_protocol)  # type: ignore[type-abstract]
PROTOCOLS = dict(sorted(_loaded.items(), key=lambda item: item[1].listing_order))

"""Whether the broker is reached, and if not, why not and what mends that."""

from enum import StrEnum, auto

from kiosk.errors import InputError, printable
from kiosk.text import tr

LONGEST_DETAIL = 120


class Reach(StrEnum):
    REACHED = auto()
    NO_BRIDGE = auto()
    NO_SUCH_HOST = auto()
    NO_ANSWER = auto()
    BAD_LOGIN = auto()
    BAD_CERTIFICATE = auto()
    BAD_PASSWORD_FILE = auto()
    BAD_CA_FILE = auto()
    DROPPED = auto()
    NOT_ALLOWED = auto()


WORDS = {
    Reach.REACHED: tr("Reached"),
    Reach.NO_BRIDGE: tr("Not reached: kiosk room is not running"),
    Reach.NO_SUCH_HOST: tr("Not reached: no computer of that name was found"),
    Reach.NO_ANSWER: tr("Not reached: nothing answers at that address"),
    Reach.BAD_LOGIN: tr("Not reached: it refused the user name or the password"),
    Reach.BAD_CERTIFICATE: tr("Not reached: its certificate is not trusted"),
    Reach.BAD_PASSWORD_FILE: tr("Not reached: the password file cannot be used"),
    Reach.BAD_CA_FILE: tr("Not reached: the certificate file cannot be used"),
    Reach.DROPPED: tr("Not reached: the connection was lost"),
    Reach.NOT_ALLOWED: tr("Not reached: it does not let this user publish"),
}
_MENDS = {
    Reach.NO_SUCH_HOST: "Check the spelling of broker, and that this computer is on the network",
    Reach.NO_ANSWER: "Check that the broker runs, and has a listener for other computers",
    Reach.BAD_LOGIN: "Check username and password_file against the broker's own password file",
    Reach.BAD_CERTIFICATE: "Check this computer's date. The certificate's subjectAltName must have"
    " the broker's name or address. If you made it yourself, name it in ca_file",
    Reach.BAD_PASSWORD_FILE: "password_file must name a file beside the config, or give its whole"
    " path. This user must be able to read it, and it holds the password alone",
    Reach.BAD_CA_FILE: "ca_file must name a certificate in PEM form that this user may read",
    Reach.DROPPED: "If it keeps happening, check that tls agrees with the broker's listener,"
    " and that the broker speaks MQTT 5",
    Reach.NOT_ALLOWED: "In the broker's ACL, let it read and write card-cabinet/#",
}


class NotReached(InputError):
    """The broker cannot be used. `detail` is the system's or the broker's own reason."""

    def __init__(self, broker: str, reach: Reach, detail: object = "") -> None:
        cause = str(getattr(detail, "strerror", None) or detail)
        self.reach, self.mend = reach, _MENDS[reach]
        self.summary = f"the broker {broker} is n{WORDS[reach][1:]}"
        if cause:
            self.summary += f" ({printable(cause, LONGEST_DETAIL).rstrip('.')})"
        super().__init__(f"{self.summary}. {self.mend}.")


def twin_warning(cabinet: str, other: str) -> str:
    advice = "Give one of them its own id, under [cabinet]."
    return f"Two cabinets have the id {cabinet}; one is {other}. {advice}"

"""Runs the real command on gpiozero's mock pins, which it lets a test work through a socket.

Each request is `low PIN`, `high PIN` or `read PIN`; each reply is that pin's level.
"""

import os
import socket
import sys
import threading

from gpiozero import Device

from kiosk.cli import main


def serve(connection):
    for request in connection.makefile():
        verb, number = request.split()
        pin = Device.pin_factory.pin(int(number))
        if verb != "read":
            getattr(pin, f"drive_{verb}")()
        connection.sendall(b"1" if pin.state else b"0")


def listen(listener):
    serve(listener.accept()[0])


if __name__ == "__main__":
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(os.environ["PIN_SOCKET"])
    listener.listen()
    threading.Thread(target=listen, args=[listener], daemon=True).start()
    sys.exit(main())

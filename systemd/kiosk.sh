#!/bin/sh
# faulthandler: when the watchdog ends a frozen cabinet, the journal shows where it stood.
exec /opt/card-cabinet/current/bin/python -I -X faulthandler -m kiosk "$@"

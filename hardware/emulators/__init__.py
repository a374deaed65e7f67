"""Stand-ins for coin devices, which speak their wire protocols on a pty."""

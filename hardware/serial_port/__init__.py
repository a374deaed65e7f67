"""What the protocols on a serial port share. Only `opening` and `reader` import pyserial."""

"""What serial devices share. Only `opening`, `reader` and `polled_port` import pyserial."""

"""Starts `root_helper`. Installed cabinets' units run this module, so it keeps its name."""

import sys

from hardware.system.root_helper import serve

if __name__ == "__main__":
    serve(user=sys.argv[1])

"""The program that matches lines for `timed_pattern.py`. It imports nothing of the project.

It reads one JSON array [pattern, line, seconds] a line, and writes the code as a JSON string.
"""

import faulthandler
import json
import re
import sys


def code_in(pattern: str, line: str) -> str:
    """The first group, or the whole line if there is none. Empty if the line does not fit."""
    match = re.fullmatch(pattern, line, re.ASCII)
    return (match[min(1, match.re.groups)] or "") if match else ""


def main() -> None:
    for request in sys.stdin:
        pattern, line, seconds = json.loads(request)
        re.compile(pattern, re.ASCII)  # `re` keeps it, so only the match is timed
        # This timer needs no interpreter lock, and ends the process even if the cabinet has gone.
        faulthandler.dump_traceback_later(seconds, exit=True)
        code = code_in(pattern, line)
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(code), flush=True)


if __name__ == "__main__":
    main()

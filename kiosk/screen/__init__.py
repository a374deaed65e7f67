"""The pygame front end. Scenes say what is on screen now; the stage draws only what changed."""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # standard output is for `state` lines alone

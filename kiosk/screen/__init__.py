"""The pygame front end. Scenes say what is on screen now; only what changed is repainted."""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # standard output is for `state` lines alone

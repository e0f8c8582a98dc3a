"""What the engine starts: `python launch.py SITE`, in the project's folder.

Any Python can read this file, so that one which is too old says so.
"""

import os
import sys

OLDEST = (3, 11)

if sys.version_info < OLDEST:
    sys.exit(sys.executable + " is too old; install Python 3.11 or later")

sys.path[0:1] = [os.path.abspath(sys.argv[1])]

from pentaform import _launcher  # noqa: E402

sys.exit(_launcher.main(os.getcwd()))

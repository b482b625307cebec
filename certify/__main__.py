"""`python -m certify`."""

import os
import sys

# `-m` puts the current folder first on the path, where a user's own constants.py would hide ours.
if sys.path[0] == os.getcwd():
    sys.path.append(sys.path.pop(0))

from certify.cli import main

main()

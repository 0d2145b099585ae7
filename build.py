"""Serve, build, test or benchmark Naive Bayes Lab. It needs Python 3.11+ and Node 20+, and fetches the rest."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Building needs Python 3.11 or newer.")

from tools.commands import main

sys.exit(main(sys.argv[1:]))

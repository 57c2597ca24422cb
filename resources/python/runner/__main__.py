"""From a run's folder: `python3 -m runner job NODE` installs a node, and `run` installs all."""

import sys

from runner import install, schedule

if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[1] == "job":
        sys.exit(install.main(sys.argv[2]))
    if sys.argv[1:] == ["run"]:
        sys.exit(schedule.main())
    sys.exit(__doc__)

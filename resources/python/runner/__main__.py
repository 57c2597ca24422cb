"""From a run's folder: python3 -m runner run | job NODE | shell NODE"""

import sys

if __name__ == "__main__":
    # A job imports only what it needs, since there may be thousands of them.
    if len(sys.argv) == 3 and sys.argv[1] in ("job", "shell"):
        from runner import job

        sys.exit((job.main if sys.argv[1] == "job" else job.open_shell)(sys.argv[2]))
    if sys.argv[1:] == ["run"]:
        from runner import schedule

        sys.exit(schedule.main())
    sys.exit(__doc__)

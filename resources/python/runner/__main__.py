"""From a run's folder: python3 -m runner run | job NODE | shell NODE"""

import sys

if __name__ == "__main__":
    # A job imports only what it needs, since there may be thousands of them.
    if len(sys.argv) == 3 and sys.argv[1] in ("job", "phases", "shell"):
        from runner.install import job

        actions = {"job": job.main, "phases": job.run_phases, "shell": job.open_shell}
        sys.exit(actions[sys.argv[1]](sys.argv[2]))
    if sys.argv[1:] == ["run"]:
        from runner.agent import runs

        sys.exit(runs.main())
    sys.exit(__doc__)

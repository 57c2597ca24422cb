"""What an install has to pass before anybody can see it."""

from pathlib import Path
from typing import Dict, List

from runner import files, shell
from runner.errors import Failure


def is_file(path: Path) -> bool:
    return path.exists() and not path.is_dir()


def missing_paths(sanity: files.Json, install: Path) -> List[str]:
    return [
        "no {} {}".format(noun, " or ".join(choices))
        for key, noun, test in [
            ("files", "file", is_file),
            ("folders", "non-empty folder", files.is_filled),
        ]
        for choices in sanity[key]
        if not any(test(install / choice) for choice in choices)
    ]


def check_paths(sanity: files.Json, install: Path) -> None:
    faults = missing_paths(sanity, install)
    if faults:
        has = ", ".join(sorted(path.name for path in install.glob("*"))[:20])
        print("The install holds:", has or "nothing")
        raise Failure(
            "The install has {}. Mend the build or sanity_check_paths.".format(", ".join(faults))
        )


def check_commands(sanity: files.Json, folder: Path, environment: Dict[str, str]) -> None:
    for command in sanity["commands"]:
        print("+", command)
        folder.mkdir(parents=True, exist_ok=True)
        status = shell.run(["bash", "-c", command], folder, environment)
        if status != 0:
            raise Failure("The check `{}` ended with {}.".format(command, shell.describe(status)))

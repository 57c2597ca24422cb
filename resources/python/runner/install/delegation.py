"""Has the host's eb install one node, inside the same lock, note and record as any other."""

import re
from pathlib import Path
from typing import Dict, List

from runner import environment, files, shell, sources
from runner.errors import Failure
from runner.install import undo
from runner.install.eb_output import EbOutput
from runner.install.installation import Installation, Texts
from runner.install.resume import Progress

# How eb starts its line for each step that a native job has too.
STEPS = {
    "fetching files": "fetch",
    "unpacking": "unpack",
    "patching": "patch",
    "configuring": "configure",
    "building...": "build",
    "testing": "test",
    "installing...": "install",
    "taking care of extensions": "extensions",
    "postprocessing": "finish",
    "sanity checking": "sanity check",
    "creating module": "module",
}
STEP = re.compile(r"== ({})".format("|".join(map(re.escape, STEPS))))
DURATION = re.compile(r"==\s+\.\.\. \(took")
EXTENSION = re.compile(r"== installing extension (\S+) .*\((\d+/\d+)\)\.\.\.")


class Delegation(Installation):
    """The steps of its job are the software, each extension, finish and sanity check. A recipe
    with no extensions has none, and always starts afresh.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.names = [step["name"] for step in self.job["steps"]]
        self.step = "start"

    def build(self, replacing: bool) -> None:
        out_of_reach: Dict[str, str] = {}
        for source in self.sources:
            sources.offer(source, self.folder, out_of_reach)
        text = self.on_stage(self.have_eb_install)[self.job["module_syntax"]]
        in_place = {path: undo.content_of(path) for path in self.place.module_files()}
        written = self.stage.written_modules() if self.stage else in_place
        self.commit({path: content for path, content in written.items() if content}, text)

    def have_eb_install(self) -> Texts:
        offered = [path for path in files.walk(self.folder / "files") if path.is_symlink()]
        self.progress = Progress(self.job, self.place, [], installed_after=1)
        self.progress.start()
        self.make_build_folder(offered)
        variables = self.environment()
        self.begin()
        with self.saving(self.progress):
            for step in self.passes():
                status = self.run_eb(step, variables)
                if status != 0:
                    how = shell.describe(status)
                    raise Failure("eb ended with {} in the {} step.".format(how, self.step))
        if not self.place.is_visible():
            module = self.place.module_file(self.job["module_syntax"])
            raise Failure("eb reports success, but has not written {}.".format(module))
        texts = filter(None, map(files.read, self.place.module_files()))
        return {self.job["module_syntax"]: next(texts, "")}

    def environment(self) -> Dict[str, str]:
        """--skip wants a module to exist, and nobody else may see one yet."""
        folders = self.place.entrances()
        if self.progress.resumed:
            files.write(self.staged / self.place.module, "#%Module\n")
            folders.append(self.staged)
        script = environment.script_for_eb(folders, self.job["module_syntax"])
        variables = environment.capture(script, self.folder / "environment.sh")
        return environment.with_module_tool(variables)

    def passes(self) -> List[str]:
        if not self.progress.resumed:
            return ["software"]
        print("Going on from the attempt before, at:", self.names[self.progress.done])
        finished = self.progress.done > self.names.index("finish")
        return ["check"] if finished else ["extensions", "finish", "check"]

    def run_eb(self, step: str, variables: Dict[str, str]) -> int:
        output = EbOutput(self.folder / "output", self.follow)
        variables = dict(variables, **output.variables)
        try:
            with open(output.path, "ab") as file:
                command = ["bash", "build.sh", step]
                return shell.run(command, self.folder, variables, file, output.catch_up)
        finally:
            output.finish()

    def follow(self, line: str) -> None:
        step, extension = STEP.match(line), EXTENSION.match(line)
        if step and not line.endswith("[skipped]"):
            self.enter(STEPS[step[1]], STEPS[step[1]])
        elif extension:
            self.enter("extension {} ({})".format(*extension.groups()), extension[1])
        elif not step and not DURATION.match(line):
            print(line)

    def enter(self, title: str, name: str) -> None:
        """All that comes before a step of the job is done when that step begins."""
        self.step = title
        self.announce(title)
        done = self.progress.done
        rest = [re.sub(r"^\d+ ", "", step) for step in self.names]
        if name == "extensions" and self.names:
            self.progress.done = max(done, 1)
        elif done > 0 and name in rest[done:]:
            self.progress.done = rest.index(name, done)

"""Installs one node: lock, sources, steps, sanity check, record, module."""

import contextlib
import os
import stat
import time
from pathlib import Path
from typing import Callable, Dict, Iterator, List, Optional

from runner import credentials, environment, events, files, lock, machine, owner, shell, sources
from runner.errors import Cancelled, Failure, ignore_cancelling
from runner.install import exchange, history, journal, loads, manifest, modulefile, records, sanity
from runner.install.access import Access
from runner.install.resume import Progress
from runner.install.stage import Stage
from runner.install.transaction import Transaction
from runner.install.tree import Place
from runner.install.undo import Content, UndoLog

NO_CLASS = "all"

# The text of a module in each syntax.
Texts = Dict[str, str]


class Installation:
    STAGES_PARENT = True

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.job = files.read_json(folder / "job.json")
        self.place = Place(self.job["place"])
        self.transaction = Transaction(self.place)
        self.build_folder = Path(self.job["build_folder"])
        self.roots_and_versions: Dict[str, str] = {}  # Of the modules that the build loads.
        self.staged = folder / "staged"  # The module, before anybody else may see it.
        self.stage: Optional[Stage] = None
        self.history_step = history.folder_in(self.place.prefix).joinpath(
            folder.parents[1].name, self.place.id + ".json")
        self.reserve = folder / "reserve"  # Room to clean up and to report in, on a full disk.
        self.private = credentials.of_run(folder.parents[1])
        self.secrets = credentials.secrets_in(folder.parents[1])
        self.sources = [
            credentials.with_logins(source, self.private.get("urls", {}))
            for source in self.job["sources"]
        ]
        self.replaced: files.Json = {}  # The record that is there when the job gets its lock.

    def announce(self, step: str) -> None:
        events.announce(self.folder, step)

    def run(self) -> str:
        """Returns a remark for the event that says it is installed."""
        with self.transaction.locked(self.announce_waiting):
            found = self.place.survey()
            if found["fault"]:
                raise Failure(found["fault"])
            if found["state"] == "occupied":
                raise Failure("{} holds files that no install owns.".format(self.place.install))
            self.replaced = found["record"]
            self.note_dependencies()
            if found["state"] not in ("absent", "deleted") and not self.is_to_replace():
                return "It was already there."
            if self.job["native"]:
                self.require_same_cpu()
            self.stage = self.choose_stage(found["state"])
            with self.own_build_folder(), contextlib.ExitStack() as stage:
                try:
                    if self.stage:
                        stage.enter_context(self.stage.laid_out())
                    self.build(replacing=found["state"] != "absent" or self.place.has_files())
                finally:
                    ignore_cancelling()
                    files.remove(self.reserve)
                    self.transaction.roll_back()
        after_install = self.private.get("after_install", "")
        return journal.follow_up(self.place.node, after_install, self.folder.parents[1])

    def choose_stage(self, state: str) -> Optional[Stage]:
        """Only a module that works needs a stage. core/plan/outages.cpp foretells this choice."""
        if state == "deleted" or self.place.stands_for or not self.place.is_visible():
            return None
        namespaces = machine.namespaces()
        if not namespaces or namespaces == "unprivileged" and self.job.get("changes_owners"):
            print("The rebuild cannot be staged here, so the module is hidden while it installs.")
            return None
        print("The rebuild is staged in a private mount namespace.")
        return Stage(self.place, self.STAGES_PARENT)

    def announce_waiting(self, holder: str) -> None:
        self.announce("waiting for " + holder)

    @contextlib.contextmanager
    def own_build_folder(self) -> Iterator[None]:
        """Outside the prefix, the node's lock does not cover it: other hosts may build there."""
        with contextlib.ExitStack() as locks:
            if self.place.state.parent not in self.build_folder.parents:
                path = self.build_folder.with_name(".{}.lock".format(self.build_folder.name))
                locks.enter_context(lock.held(path, self.announce_waiting))
            try:
                yield
            except (Failure, Cancelled):
                # An archive has modes of its own, and a colleague must be able to clear it away.
                for tree in (self.build_folder, self.place.kept):
                    if os.access(tree, os.R_OK) and tree.stat().st_mode & stat.S_IWGRP:
                        files.add_to_folders(tree, stat.S_IRWXG)
                raise
            files.remove(self.build_folder)

    def make_build_folder(self, used: List[Path]) -> None:
        """It is no more readable than the sources, and never by all: scratch space is shared."""
        is_private = any(not path.stat().st_mode & stat.S_IRGRP for path in used)
        is_private = is_private or Access(self.job.get("access", {})).is_restricted
        self.build_folder.mkdir(0o700 if is_private else 0o770, parents=True, exist_ok=True)

    def note_dependencies(self) -> None:
        """The plan names them. Which installs they are is known only now."""
        record = self.job["record"]
        for key in record.keys() & {"built_with", "build_tools"}:
            record[key] = records.stamps_of(list(record[key]), self.place.record.parent)

    def is_to_replace(self) -> bool:
        """Not if somebody else has made the same install since this run was planned."""
        same = bool(self.replaced) and records.agree(self.job["record"], self.replaced)
        newer = self.replaced.get("time") != self.job["replaces"].get("time")
        return bool(self.job["rebuild"]) and not (same and newer)

    def require_same_cpu(self) -> None:
        path, here = self.place.state / "cpu.json", machine.cpu()
        known = files.read_json(path)
        if not known:
            files.write_json(path, here)
        elif known["kind"] != here["kind"]:
            raise Failure(
                "The prefix is built for {}, and this job would optimise for {}. Use another "
                "prefix or partition, or set optarch.".format(known["name"], here["name"])
            )

    def fetch(self) -> List[Path]:
        if self.sources:
            self.announce("fetch")
        return [sources.obtain(source, self.folder) for source in self.sources]

    def build(self, replacing: bool) -> None:
        shared = [path for path in self.fetch() if self.folder not in path.parents]
        self.publish(self.on_stage(lambda: self.make(shared, replacing)))

    def on_stage(self, work: Callable[[], Texts]) -> Texts:
        """With a stage, `work` runs in another process, so only its result comes back."""
        return self.stage.run(work) if self.stage else work()

    def new_install(self) -> Path:
        """Where the new install is, as seen from outside the stage."""
        return self.stage.install if self.stage else self.place.install

    def make(self, shared: List[Path], replacing: bool) -> Texts:
        progress = Progress(self.job, self.place, shared, len(self.job["steps"]) - 1)
        progress.start()
        self.make_build_folder(shared)
        with self.saving(progress):
            self.run_steps(progress, replacing)
            return self.check()

    @contextlib.contextmanager
    def saving(self, progress: Progress) -> Iterator[None]:
        try:
            yield
        except Failure:
            lock.require_all()
            files.remove(self.reserve)
            with contextlib.suppress(OSError):
                progress.save()
            raise

    def begin(self) -> None:
        if not self.stage and not self.transaction.has_begun():
            self.transaction.begin(self.history_step)
        if self.place.kept.exists():
            self.place.kept.rename(self.place.install)

    def run_steps(self, progress: Progress, replacing: bool) -> None:
        variables = self.load(self.job["build_modules"], "environment.sh")
        self.roots_and_versions = {
            name: variables[name] for name in variables if name.startswith(("EBROOT", "EBVERSION"))
        }
        names = [step["name"] for step in self.job["steps"]]
        first_install = names.index(self.job["first_install_step"]) if replacing else 0
        if progress.resumed:
            print("Going on from the {} step of the attempt before.".format(names[progress.done]))
        for name in names[progress.done:]:
            if progress.done >= first_install:
                self.begin()
            self.announce(name)
            status = shell.run(["bash", "build.sh", name], self.folder, variables)
            if status != 0:
                raise Failure("The {} step ended with {}.".format(name, shell.describe(status)))
            progress.done += 1

    def load(self, modules: List[str], script: str, *first: Path) -> Dict[str, str]:
        roots = folders = self.place.entrances()
        if not self.place.level and len(roots) == 1:
            folders = [loads.make_view(self.folder / "modules", modules, list(first), roots[0])]
        text = environment.loading_script(
            modules, [*first, *folders], roots, [*first, self.place.sh_root]
        )
        return environment.capture(text, self.folder / script)

    def module_texts(self) -> Texts:
        module = {"unset": [], **self.job["module"], "root": str(self.place.install)}
        module.update(files.read_json(self.folder / "variable-options.json"))
        module["known"] = self.roots_and_versions
        found = (files.read(self.build_folder / "module-variables") or "").split("\0")[:-1]
        pairs = [*module["variables"], *(line.split("=", 1) for line in found)]
        module["variables"] = [] if self.place.stands_for else list(dict(pairs).items())
        entries = modulefile.path_entries(module, self.place.install)
        if module["opens"]:
            opened = self.place.module_folder / module["opens"]
            opened.mkdir(parents=True, exist_ok=True)
            module["opens"] = str(opened)
        syntax = self.job["module_syntax"]
        return {
            syntax: modulefile.RENDERERS[syntax](module, entries),
            "sh": modulefile.render_sh(module, entries, self.place.sh_root),
        }

    def check(self) -> Texts:
        install = self.place.install
        self.announce("sanity check")
        # The group comes later, since a stage may have no name for it.
        Access(dict(self.job.get("access", {}), group="")).apply_below(install)
        sanity.check_paths(self.job["sanity"], install)
        texts, syntax, name = self.module_texts(), self.job["module_syntax"], self.place.short_name
        files.write(self.staged / (name + modulefile.ENDINGS[syntax]), texts[syntax])
        files.write(self.staged / (name + ".sh"), texts["sh"])
        modules = [self.job["module"]["seen_after"], self.place.stands_for or name]
        variables = self.load(list(filter(None, modules)), "sanity-check.sh", self.staged)
        sanity.check_commands(self.job["sanity"], self.build_folder / "sanity", variables)
        return texts

    def publish(self, texts: Texts) -> None:
        place, syntax = self.place, self.job["module_syntax"]
        self.announce("module")
        access = Access(self.job.get("access", {}))
        if access.group >= 0:
            access.apply_below(self.new_install())
        for name, copy in self.job["keepsakes"]:
            files.write(Path(copy), files.read(self.folder / name) or "")
        modules = {} if place.level else {place.sh_file: texts["sh"]}
        if place.stands_for:
            self.transaction.write_alias(syntax)
        else:
            modules[place.module_file(syntax)] = texts[syntax]
        mode, group = access.mode & 0o666, access.group
        contents = {path: Content(text, False, mode, group) for path, text in modules.items()}
        self.commit({**contents, **self.link_into_class(syntax)}, texts[syntax])

    def link_into_class(self, syntax: str) -> Dict[Path, Content]:
        """As in eb, class folders are in the module root, even if the suffix is empty."""
        place, category = self.place, self.job["module"]["category"]
        target = place.alias_file(syntax) if place.stands_for else place.module_file(syntax)
        link = place.class_link(target, category)
        if category == NO_CLASS or link.parent.resolve() == target.parent.resolve():
            return {}
        if place.stands_for and link.exists() and not link.is_symlink():
            print("{} is the site's own file, so it does not get {}.".format(link, place.module))
            return {}
        return {link: Content(str(target), is_link=True)}

    def commit(self, modules: Dict[Path, Content], module_text: str) -> None:
        """Makes the new install the one that users get. `modules` are yet to be written."""
        place, install = self.place, self.new_install()
        lock.require_all()
        credentials.hide_in_install(install, self.secrets)
        listed = dict(manifest.of(install), module=manifest.digest_of(module_text))
        record = self.record()
        contents = {place.manifest: Content(files.json_text(listed)),
                    place.record: Content(files.json_text(record)), **modules}
        if not self.stage:
            return self.transaction.commit(contents, record)
        ignore_cancelling()
        files.remove(self.reserve)
        with UndoLog(place.prefix, place.id).atomically() as log:
            note = exchange.swap(log, place, exchange.Install(install, contents, record))
            log.put_json(self.history_step, history.install_step("build", note, record))

    def record(self) -> files.Json:
        record = dict(self.job["record"], sources=sources.identities(self.sources, self.folder))
        return dict(
            record, stamp=records.stamp_for(record, self.replaced), time=time.time(),
            user=owner.user(), size=manifest.size_of(self.new_install()),
            module_syntax=self.job["module_syntax"])

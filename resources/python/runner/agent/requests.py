"""Cairn's hands on a host: answers one request per line. core/host/agent.cpp is the other side.

A run does not depend on it, so it may end at any moment.
"""

import contextlib
import importlib
import json
import os
import sys
from typing import List

from runner import errors
from runner.files import Json

# A module is compiled when it is first asked for, which keeps a connection quick.
REQUESTS = {
    "several": "agent.requests.several",
    "facts": "machine.facts",
    "facts_of_node": "agent.runs.node_facts",
    "abilities": "agent.probe.abilities",
    "equipment": "agent.probe.equipment",
    "eb_settings": "agent.eb.settings",
    "dry_run": "agent.eb.dry_run",
    "external_modules": "agent.external_modules.metadata",
    "place_tool": "agent.tools.place",
    "survey": "agent.probe.survey",
    "installs_at": "agent.probe.installs_at",
    "configurations": "agent.probe.configurations",
    "spack_facts": "agent.spack_tool.facts",
    "spack_stores": "agent.spack_stores.read",
    "spack_store_around": "install.spack_index.store_around",
    "module_prefixes": "agent.external_modules.prefixes",
    "is_folder": "agent.probe.is_folder",
    "identify": "agent.supplies.identify",
    "resolve_revisions": "agent.supplies.resolve_revisions",
    "releases": "agent.releases.find",
    "locate": "agent.supplies.locate",
    "download": "agent.supplies.download_all",
    "gather": "agent.supplies.gather",
    "digests": "agent.supplies.digests",
    "accept": "agent.supplies.accept",
    "receive": "agent.supplies.receive",
    "start": "agent.runs.start",
    "follow": "agent.runs.follow",
    "runs": "agent.runs.listing",
    "tree_stamp": "agent.runs.tree_stamp",
    "cancel": "agent.runs.cancel",
    "read": "logs.read",
    "find": "logs.find",
    "installed": "agent.installs.listing",
    "module_file": "agent.installs.module_file",
    "detect": "agent.detection.find",
    "verify": "agent.installs.verify",
    "history": "agent.entries.listing",
    "rollback": "agent.rollback.roll_back",
    "clean": "agent.space.clean",
    "health_subjects": "agent.health.subjects",
    "check_health": "agent.health.check",
    "mark_wanted": "agent.wanted.mark",
    "change_modules": "agent.module_states.change",
    "uninstall": "agent.removal.uninstall",
    "restore": "agent.trash.restore",
}


def recover(arguments: Json) -> None:
    """Any request about a tree first undoes the changes that were killed there.

    If that fails, as for a user who may only read, the next change to the tree says why.
    """
    prefix = arguments.get("tree", arguments).get("prefix")
    with contextlib.suppress(errors.Failure, OSError):
        if prefix and os.path.isdir(os.path.join(prefix, ".cairn", "locks")):
            importlib.import_module("runner.install.undo").recover(prefix)


def reply_to(request: Json) -> Json:
    module, function = REQUESTS[request["do"]].rsplit(".", 1)
    try:
        recover(request["with"])
        answer = getattr(importlib.import_module("runner." + module), function)
        return {"answer": answer(**request["with"])}
    except (errors.Failure, errors.LostLock, OSError) as error:
        return {"error": errors.sentence(error)}


def several(requests: List[Json]) -> Json:
    return {"replies": list(map(reply_to, requests))}


def main() -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # What commands print must not be taken for a reply.
    for line in sys.stdin.buffer:
        print(json.dumps(reply_to(json.loads(line))), file=replies, flush=True)

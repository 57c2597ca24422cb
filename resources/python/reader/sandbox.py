"""Takes from this process, for good, what a recipe must not be able to do."""

import ctypes
import io
import os
import resource
import sys

PR_SET_SECCOMP = 22
PR_SET_NO_NEW_PRIVS = 38
SECCOMP_MODE_FILTER = 2
INSTRUCTION_SIZE = 8


class FilterProgram(ctypes.Structure):
    _fields_ = [("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p)]


def prctl(*arguments: int) -> None:
    padded = (*arguments, 0, 0, 0, 0)[:5]
    if ctypes.CDLL(None, use_errno=True).prctl(*map(ctypes.c_ulong, padded)) != 0:
        sys.exit(f"the kernel refused the sandbox: {os.strerror(ctypes.get_errno())}")


def lower_limit(kind: int, limit: int) -> None:
    _, hard = resource.getrlimit(kind)
    if hard == resource.RLIM_INFINITY or limit < hard:
        resource.setrlimit(kind, (limit, limit))


def seal(seccomp_filter: bytes, memory: int) -> None:
    """Afterwards print() goes nowhere and input() finds nothing."""
    lower_limit(resource.RLIMIT_AS, memory)
    lower_limit(resource.RLIMIT_CORE, 0)
    os.chdir("/")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    program = FilterProgram(len(seccomp_filter) // INSTRUCTION_SIZE, seccomp_filter)
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(program))
    os.dup2(nowhere, sys.stdout.fileno())
    os.dup2(nowhere, sys.stderr.fileno())
    sys.stdin = io.StringIO()

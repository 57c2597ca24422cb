"""The exceptions that packages raise and catch."""

from typing import Optional


class SpackError(Exception):
    def __init__(
        self, message: object = "", long_message: Optional[str] = None, **_: object
    ) -> None:
        super().__init__(" ".join(filter(None, [str(message), long_message])))
        self.message = str(message)
        self.long_message = long_message


class InstallError(SpackError):
    pass


class ProcessError(SpackError):
    pass


class CommandNotFoundError(SpackError):
    pass


class CompilerError(SpackError):
    pass


class NoHeadersError(SpackError):
    pass


class NoLibrariesError(SpackError):
    pass


class SkipTest(Exception):
    pass

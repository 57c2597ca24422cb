"""The two ways in which a job ends early."""


class Failure(Exception):
    """Its text is one sentence for the admin."""


class Cancelled(BaseException):
    pass

import multiprocessing
import socket
from contextlib import contextmanager, suppress

from autograder.judge.judge_endpoint import JudgeEndpoint
from autograder.sandbox.channel import Channel


def _serve(make_owner, link, other_end):
    other_end.close()
    owner = make_owner(Channel(link))
    with suppress(EOFError):
        while True:
            owner.serve(owner.receive())


@contextmanager
def values_from(make_owner, packages=()):
    """Gives the value of an expression in a notebook that another process holds."""
    near, far = socket.socketpair()
    process = multiprocessing.get_context("fork").Process(
        target=_serve, args=(make_owner, far, near)
    )
    process.start()
    far.close()
    judge = JudgeEndpoint(Channel(near))
    judge.packages = packages

    def value_of(source):
        return judge.ask("value", source)

    value_of.judge, value_of.testing = judge, judge.testing
    yield value_of
    near.close()
    process.join()

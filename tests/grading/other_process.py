import multiprocessing
import socket
from contextlib import contextmanager, suppress

from autograder.sandbox.channel import Channel
from autograder.sandbox.rpc import Endpoint


def _serve(make_owner, link, other_end):
    other_end.close()
    owner = make_owner(Channel(link))
    with suppress(EOFError):
        while True:
            owner.serve(owner.receive())


@contextmanager
def values_from(make_owner):
    """Gives the value of an expression in a notebook that another process holds."""
    near, far = socket.socketpair()
    process = multiprocessing.get_context("fork").Process(
        target=_serve, args=(make_owner, far, near)
    )
    process.start()
    far.close()
    judge = Endpoint(Channel(near))
    yield lambda source: judge.ask("value", source)
    near.close()
    process.join()

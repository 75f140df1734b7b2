"""Landlock decides which files a worker can touch; seccomp, which system calls it can make."""

import ctypes
import errno
import os
import platform
import socket
import sys
import termios
from collections.abc import Iterable
from fcntl import F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_GETFL, F_GETLK, F_SETFD, F_SETLK
from functools import cache
from pathlib import Path
from typing import Any

# Anything else fails: sockets, processes, signals, chmod, links, ptrace, io_uring and the rest.
_HARMLESS_CALLS = """
    read write readv writev pread64 pwrite64 close lseek dup dup2 dup3 ftruncate fsync
    stat fstat lstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    unlink unlinkat rename renameat renameat2 mkdir mkdirat rmdir getcwd
    recvfrom sendto poll ppoll select pselect6
    mmap munmap mremap mprotect madvise brk futex rseq set_robust_list sched_yield
    sched_getaffinity nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
    getrandom getpid gettid getuid geteuid getgid getegid getrusage uname sysinfo
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall exit exit_group
    alarm setitimer getitimer chdir fchdir umask fdatasync sendfile getppid getrlimit
    pipe pipe2 eventfd2 epoll_create1 epoll_ctl epoll_wait epoll_pwait getsockname
"""
_CLONE_THREAD = 0x10000
_PR_SET_NO_NEW_PRIVS, _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER = 38, 22, 2
_LANDLOCK_RESTRICT_SELF = 446
_LIBC = ctypes.CDLL(None, use_errno=True)


def why_unavailable() -> str:
    """Why this system cannot confine code; empty if it can."""
    if sys.platform != "linux":
        return f"that needs Linux, and this is {platform.system()}"
    try:
        import pyseccomp  # noqa: F401
    except (RuntimeError, OSError):
        return "libseccomp is not installed"
    if (cause := why_no_landlock()) and os.geteuid() != 0:
        return f"{cause}, and only root can use a private root folder instead"
    return ""


def why_no_landlock() -> str:
    import py_landlock

    try:
        py_landlock.get_abi_version()
    except py_landlock.LandlockDisabledError:
        return "Landlock is switched off in this kernel"
    except (py_landlock.LandlockError, OSError):
        return "this kernel, or the container around it, does not offer Landlock"
    return ""


class Confinement:
    """Prepared once, and entered by each worker after its fork."""

    def __init__(self, readable: Iterable[Path] | None, scratch: Path, is_ordinary: bool) -> None:
        """With no `readable`, files are left to a private root.

        An ordinary nbgrader notebook may also move its files between folders, and use SQLite.
        """
        self.ruleset = None if readable is None else _file_rules(readable, scratch, is_ordinary)
        self.filter = _compiled_filter(is_ordinary)

    def enter(self) -> None:
        """Plain system calls, since the libraries would do their set-up again in each worker."""
        _call(_LIBC.prctl, _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        if self.ruleset is not None:
            _call(_LIBC.syscall, _LANDLOCK_RESTRICT_SELF, self.ruleset, 0)
            os.close(self.ruleset)
        _call(
            _LIBC.prctl, _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(self.filter), 0, 0
        )


class _FilterProgram(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def _call(function: Any, *arguments: int) -> None:
    if function(*map(ctypes.c_ulong, arguments)):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


@cache
def _compiled_filter(is_ordinary: bool) -> _FilterProgram:
    with open(os.memfd_create("filter"), "r+b") as file:  # noqa: PTH123
        _call_filter(is_ordinary).export_bpf(file)
        file.seek(0)
        program = file.read()
    return _FilterProgram(len(program) // 8, program)


def _file_rules(readable: Iterable[Path], scratch: Path, is_ordinary: bool) -> Any:
    import py_landlock as landlock
    from py_landlock.abi import get_supported_fs

    access = landlock.AccessFs
    handled = get_supported_fs(landlock.get_abi_version())
    ruleset = landlock.create_ruleset(landlock.RulesetAttr(handled_access_fs=handled))
    read = access.READ_FILE | access.READ_DIR
    write = access.READ_FILE | access.WRITE_FILE | access.TRUNCATE
    rules = {path: read if path.is_dir() else access.READ_FILE for path in readable}
    rules[Path(os.devnull)] = write
    rules[scratch] = read | write | access.MAKE_REG | access.REMOVE_FILE
    rules[scratch] |= access.MAKE_DIR | access.REMOVE_DIR
    if is_ordinary:
        rules[scratch] |= access.REFER  # both ends of a move need it, so nothing enters or leaves
    for path, rights in rules.items():
        opened = os.open(path, os.O_PATH)
        landlock.add_rule(ruleset, landlock.PathBeneathAttr(rights & handled, opened))
        os.close(opened)
    return ruleset


def _call_filter(is_ordinary: bool) -> Any:
    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg, SyscallFilter

    calls = SyscallFilter(ERRNO(errno.EPERM))
    for name in _HARMLESS_CALLS.split():
        calls.add_rule(ALLOW, name)
    # Before Linux 6.2, Landlock lets a file that is opened read-only be truncated.
    for name, flags in (("open", 1), ("openat", 2)):
        calls.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            calls.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))
    # Other commands of these two can have signals sent to another process.
    for command in (F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL):
        calls.add_rule(ALLOW, "fcntl", Arg(1, EQ, command))
    for command in (termios.FIOCLEX, termios.FIONCLEX, termios.TCGETS, termios.FIONBIO):
        calls.add_rule(ALLOW, "ioctl", Arg(1, EQ, command))
    if is_ordinary:
        calls.add_rule(ALLOW, "msync")
        # SQLite insists on locks. A real one could be put on a library that others use, and only
        # this process writes its own files, so the call succeeds and does nothing.
        calls.add_rule(ERRNO(0), "fcntl", Arg(1, EQ, F_SETLK))
        calls.add_rule(ALLOW, "fcntl", Arg(1, EQ, F_GETLK))
    # asyncio needs a pair of sockets. Unlike a pair for datagrams, it can reach nothing else.
    unix, stream = Arg(0, EQ, socket.AF_UNIX), Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM)
    calls.add_rule(ALLOW, "socketpair", unix, stream)
    calls.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))  # reading its own limits
    # Threads are fine. A filter cannot see clone3's flags, so the C library is sent to clone.
    calls.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    calls.add_rule(ERRNO(errno.ENOSYS), "clone3")
    return calls

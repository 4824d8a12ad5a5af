"""strace, which sees the sockets of every child process and of native code too."""

from tests.support.display import require


class Tracer:
    """Put `command` before the command to watch. Each run adds to the same log."""

    def __init__(self, log):
        require("strace")
        self._log = log
        calls = "trace=socket,connect,execve"
        self.command = ["strace", "-f", "--seccomp-bpf", "-s", "200", "-e", calls, "-A", "-o", log]

    def lines(self, text):
        return [line for line in self._log.read_text().splitlines() if text in line]

    @property
    def network_calls(self):
        """IPv4 and IPv6, to any address. Looking up a name needs such a socket too."""
        return self.lines("AF_INET")

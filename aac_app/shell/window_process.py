"""The process that the supervisor watches."""

from aac_app.shell.peer import Peer
from aac_app.workers.policy import starting_up


def main() -> None:
    supervisor = Peer()
    with starting_up():
        from aac_app.shell.watched_app import run
    run(supervisor, supervisor.first_message())


if __name__ == "__main__":
    main()

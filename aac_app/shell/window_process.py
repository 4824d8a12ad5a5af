"""The process that the supervisor watches."""

import gc

from aac_app.shell.peer import Peer


def main() -> None:
    supervisor = Peer()
    # Most of the wait for the keyboard is imports, which make no garbage.
    gc.disable()
    from aac_app.shell.watched_app import run

    gc.freeze()
    gc.enable()
    run(supervisor, supervisor.first_message())


if __name__ == "__main__":
    main()

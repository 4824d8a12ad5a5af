"""One of the processes among which a simulation's jobs are shared."""

import signal

from aac_app.clinic import ClinicError
from aac_app.clinic.simulation.jobs import Bench
from predictors.child import Parent
from predictors.requests import PredictorError


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which ends this process
    parent = Parent()
    try:
        bench = Bench(parent.inbox.get())
        while True:
            number, job = parent.inbox.get()
            parent.send((number, bench.do(job)))
    except (ClinicError, PredictorError) as error:
        parent.send(str(error))


if __name__ == "__main__":
    main()

"""One of the processes among which a simulation's jobs are shared."""

from aac_app.clinic import ClinicError
from aac_app.clinic.simulation.jobs import Bench
from aac_app.workers.pipe import Parent
from assets.libraries import ModelError


def main() -> None:
    parent = Parent()
    try:
        bench = Bench(parent.inbox.get())
        while True:
            number, job = parent.inbox.get()
            parent.send((number, bench.do(job)))
    except (ClinicError, ModelError) as error:
        parent.send(str(error))


if __name__ == "__main__":
    main()

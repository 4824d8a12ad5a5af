"""A simulation's process: it runs a whole study for the Clinic window, or a share of a study's jobs."""

from functools import partial

from aac_app.clinic import ClinicError
from aac_app.clinic.simulation.jobs import Bench
from aac_app.clinic.simulation.runner import run_jobs
from aac_app.clinic.simulation.study import Study
from aac_app.profile.schema import ProfileError
from aac_app.workers.pipe import Parent
from assets.libraries import ModelError


def main() -> None:
    parent = Parent()
    try:
        if isinstance(task := parent.inbox.get(), Study):
            parent.send(task.run(partial(run_jobs, progress=lambda *steps: parent.send(steps))))
            return
        bench = Bench(task)
        while True:
            number, job = parent.inbox.get()
            parent.send((number, bench.do(job)))
    except (ClinicError, ModelError, OSError, ProfileError) as error:
        parent.send(str(error))


if __name__ == "__main__":
    main()

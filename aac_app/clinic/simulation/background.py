"""Runs a study for the Clinic window, in a process that yields to the keyboard and ends with the window."""

from functools import partial

from aac_app.clinic import ClinicError
from aac_app.clinic.simulation.runner import run_jobs
from aac_app.profile.schema import ProfileError
from aac_app.workers.pipe import Parent
from assets.libraries import ModelError


def main() -> None:
    parent = Parent()
    try:
        parent.send(parent.inbox.get().run(partial(run_jobs, progress=lambda *steps: parent.send(steps))))
    except (ClinicError, OSError, ModelError, ProfileError) as error:
        parent.send(str(error))


if __name__ == "__main__":
    main()

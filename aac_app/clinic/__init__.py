"""Evidence for clinicians: live typing sessions, a simulated typist, and reports of both. No Qt."""


class ClinicError(Exception):
    """A mistake or failure whose message a clinician can act on."""

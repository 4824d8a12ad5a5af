"""The people that the user talks with, and who is there now."""

from aac_app.caregiver import Confirmation, speech_for_good
from aac_app.profile.entries import LONGEST_NAME, tidy
from aac_app.profile.partners import Partner, PartnerAndTopic
from aac_app.profile.store import Profile


def save(profile: Profile, partner: Partner) -> str:
    return f"{profile.partners.save(partner).name} is saved. Under More, the user can now choose who is there."


def choose(profile: Profile, partner: Partner | None, topic: str) -> str:
    topic = tidy(topic, LONGEST_NAME)
    profile.partners.save_company(PartnerAndTopic(partner.id if partner else None, topic))
    who = partner.name if partner else "anyone"
    return f"Talking with {who} about {topic}." if topic else f"Talking with {who}."


def removal(profile: Profile, partner: Partner) -> Confirmation:
    text = f"Remove {partner.name}, and all that was said to them? {speech_for_good(profile)}"
    return Confirmation(text, "Remove", lambda: profile.partners.remove(partner), f"Removed {partner.name}.")

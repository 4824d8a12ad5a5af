"""Settling which sender of a chat or of mail is the user."""

from collections.abc import Iterable, Sequence

from aac_app.profile.entries import LONGEST_NAME
from aac_app.profile.importing.items import Conversation, Item
from aac_app.profile.importing.names import SUFFIXES, name_key

_TELLING_WORDS = 8
"""Two people do not write the same line by chance if it has more words than this."""


def senders_of(items: Iterable[Item]) -> list[str]:
    """Those who are in the most conversations first, as the user is in all, and then those who wrote most."""
    merits: dict[str, tuple[int, int]] = {}
    for item in items:
        for sender, lines in item.conversation.written.items() if item.conversation else ():
            conversations, written = merits.get(sender, (0, 0))
            merits[sender] = conversations + 1, written + len(lines)
    return sorted(merits, key=merits.__getitem__, reverse=True)


def settle(item: Item, names: Sequence[str]) -> None:
    """`names` are the user's, as a person gave them."""
    if not (conversation := item.conversation):
        return
    conversation.me = list(dict.fromkeys(sender for name in names for sender in _called(name, conversation)))
    others = [sender for sender in conversation.written if sender not in conversation.me]
    pasted = {line for sender in others for line in conversation.written[sender] if line.count(" ") >= _TELLING_WORDS}
    item.lines = [line for sender in conversation.me for line in conversation.written[sender] if line not in pasted]
    if not conversation.me:
        item.note = "Choose which sender is the user"
        return
    item.note = f"Only {_parts(conversation.me[0])[0] or conversation.me[0]}’s"
    if conversation.is_chat:
        title = "" if _is_named_after(conversation, conversation.me[0]) else conversation.title
        # A group in which only two have written still has other readers, and a name of its own.
        partner = others[0] if len(others) == 1 and _is_named_after(conversation, others[0]) else title
        item.partner = (partner or ", ".join(others) or "Someone")[:LONGEST_NAME]
        item.text = f"Chat with {item.partner}"
        if not any(map(str.isalpha, item.partner)):
            item.note += ". Type the partner’s name in place of the number"


def _is_named_after(conversation: Conversation, sender: str) -> bool:
    title, name = set(name_key(conversation.title.replace("_", " "))), set(name_key(sender))
    return title <= name or name <= title


def _called(name: str, conversation: Conversation) -> list[str]:
    """By address or whole name, or else by part of a name. Empty if that could be either of two people."""
    senders = {sender: _parts(sender) for sender in conversation.written}
    wanted, address = _parts(name)
    key = name_key(wanted)
    found = [name] if name in senders else [each for each, (_, at) in senders.items() if at == address != ""]
    if wanted and not found:
        found = [each for each, (theirs, _) in senders.items() if name_key(theirs) == key]
    if wanted and not found:
        found = [each for each, (theirs, at) in senders.items() if _is_part(key, theirs or at.partition("@")[0])]
        # A chat is named after the other person, so there a mere likeness is not enough.
        if conversation.title and any(_is_named_after(conversation, each) for each in found):
            return []
    if not found or not all(_is_one_person(senders[found[0]], senders[each]) for each in found[1:]):
        return []
    user = max((senders[each] for each in found), key=lambda parts: len(parts[0]))
    return [each for each in senders if each in found or _is_one_person(user, senders[each])]


def _is_one_person(first: tuple[str, str], second: tuple[str, str]) -> bool:
    """A son may have his father's name, and a couple may share an address."""
    names = [set(name_key(name)) for name, address in (first, second) if name and name.lower() != address]
    return first[1] == second[1] != "" and (len(names) < 2 or names[0] <= names[1] or names[1] <= names[0])


def _is_part(key: tuple[str, ...], name: str) -> bool:
    """Frank may be Frank Hill, and the other way round, but is not Frank's wife or Frank Jr."""
    theirs = name_key(name)
    return (set(key) <= set(theirs) and not {"s", *SUFFIXES}.intersection(theirs)) or theirs == key[:1]


def _parts(sender: str) -> tuple[str, str]:
    """The name and the address."""
    name, bracket, address = sender.strip().rpartition(" <")
    if bracket and address.endswith(">"):
        return name, address[:-1].lower()
    return ("", address.lower()) if "@" in address else (sender.strip(), "")

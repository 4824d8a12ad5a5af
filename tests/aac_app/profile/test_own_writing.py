"""Chats and mail: only the user's own words are kept, and a chat's only for its partner."""

from email.message import EmailMessage

import pytest

from aac_app.caregiver import importing
from aac_app.profile.formats.prose import read_document
from aac_app.profile.partners import Partner, PartnerAndTopic
from aac_app.profile.schema import ProfileError
from aac_app.profile.storage import backups
from predictors.requests import Lesson
from tests.support.importing import CHAT, bring_in, holds, read, rows, wav, write

OWN = ["Grand, fetch the quinces", "and the big basket"]
STAMPS = [
    "12/03/24, 9:15\u202fAM - ",
    "31/12/2023, 21:15 - ",
    "31.12.23, 21:15 - ",
    "2023-12-31, 9:15 p.m. - ",
    "31/12/23 9:15 p.\xa0m. - ",
    "31-12-2023 21:15 - ",
    "31.12.2023 klo 21.15 - ",
    "31/12/2023 à 21:15 - ",
    "2023/12/31 下午9:15 - ",
    "2023. 12. 31. 오후 9:15 - ",
    "\u200f٣١/١٢/٢٠٢٣، ٩:١٥ م - ",
    "Dec 31, 2023, 9:15 PM - ",
    "[12/31/23, 9:15:02\u202fPM] ",
    "\u200e[31.12.23, 21:15:02] ",
    "[21:15, 31/12/2023] ",
    "[31/12/2023 21.15.02] ",
    "31/12/2014, 21:15:02: ",
    "Sun 31/12 21:15 - ",
]


def learned(file, me="Tom"):
    (item,) = read(file, me=[me]).items
    return item.lines


@pytest.mark.parametrize("stamp", STAMPS)
def test_a_chat_is_read_in_any_date_style(tmp_path, stamp):
    lines = [stamp + line.partition(" - ")[2] if line.startswith("12/") else line for line in CHAT.splitlines()]
    assert learned(write(tmp_path, "anything.txt", "\r\n".join(lines))) == OWN


def test_an_iphones_archive_gives_no_notice_attachment_or_pasted_message(tmp_path):
    chat = """[1/2/24, 9:00:00] Ana Ruiz: \u200eLos mensajes están cifrados de extremo a extremo.
\u200e[1/2/24, 9:01:00] Ana Ruiz: \u200e<attached: 00000002-AUDIO-2024-02-01.wav>
\u200e[1/2/24, 9:02:00] Tom: \u200eimagen omitida
[1/2/24, 9:03:00] Tom: Note: bring pears https://example.com/x \u200e<This message was edited>
[1/2/24, 9:04:00] Tom: She wrote this
[31/1, 21:15] Ana Ruiz: the zeppelin
leaks badly
[1/2/24, 9:05:00] Tom: [Forwarded] Win a prize
[1/2/24, 9:06:00] Ana Ruiz: Tom: is what I call you
"""
    files = {"_chat.txt": chat, "00000002-AUDIO-2024-02-01.wav": wav()}
    assert learned(write(tmp_path, "WhatsApp Chat - Ana Ruiz.zip", files)) == ["Note: bring pears", "She wrote this"]
    for name, content in files.items():
        write(tmp_path / "unzipped", name, content)
    assert rows(read(tmp_path / "unzipped", me=["Tom"])) == [("writing", "Chat with Ana Ruiz", "Ana Ruiz")]


def test_nothing_is_learned_until_the_user_is_known(profile, tmp_path):
    file = write(tmp_path, "chat.txt", CHAT)
    for me in None, ["Nobody"]:
        with pytest.raises(ProfileError, match="which sender is the user"):
            importing.accept(profile, read(file, me=me))
    with pytest.raises(ProfileError, match="is a chat or mail"):
        read_document(file)
    assert (profile.lessons(), profile.partners.all()) == ([], [])


def test_a_first_name_that_two_senders_share_settles_nothing(tmp_path):
    file = write(tmp_path, "chat.txt", CHAT.replace("Ana Ruiz", "Tom Ruiz").replace("Tom:", "Tom Hill:"))
    assert read(file, me=["tom"]).unsettled()
    assert learned(file, "tom hill") == OWN


def test_a_chat_is_offered_only_in_front_of_its_partner_and_goes_with_them(profile, tmp_path):
    ana, bob = (profile.partners.save(Partner(name)) for name in ("Ana", "Bob"))
    bring_in(profile, write(tmp_path, "chat.txt", CHAT), me=["Tom"])
    backups.back_up(profile.folder)
    for partner in ana.id, bob.id, None:
        company = PartnerAndTopic(partner)
        assert bool(profile.lessons(company)) == (OWN[0] in profile.background(company).phrases) == (partner == ana.id)
    assert holds(profile.folder, "quinces") and not any(holds(profile.folder, word) for word in ("zeppelin", "leaks"))
    profile.history.erase([OWN[1]])
    assert [lesson.text for lesson in profile.lessons(PartnerAndTopic(ana.id))] == OWN[:1]
    profile.partners.remove(ana)
    assert not holds(profile.folder, "quinces")


def test_a_group_is_its_own_partner(tmp_path):
    chat = CHAT + '12/03/24, 9:19 AM - Bob changed the subject to "Plans: June"\n12/03/24, 9:20 AM - Bob: Fine\n'
    shown = read(write(tmp_path, "WhatsApp Chat with Allotment gang.txt", chat), me=["Tom"])
    assert rows(shown) == [("writing", "Chat with Allotment gang", "Allotment gang")]
    assert list(shown.items[0].conversation.written) == ["Ana Ruiz", "Bob", "Tom"]


def test_a_later_export_adds_only_what_is_new(profile, tmp_path):
    bring_in(profile, write(tmp_path, "chat.txt", CHAT), me=["Tom"])
    assert bring_in(profile, tmp_path / "chat.txt", me=["Tom"]).startswith("Nothing new")
    bring_in(profile, write(tmp_path, "chat.txt", CHAT + "12/04/24, 9:00 AM - Tom: Lovely jam"), me=["Tom"])
    assert profile.documents.lines(profile.partners.all()[0].id) == [*OWN, "Lovely jam"]


def test_undo_after_the_wrong_sender_cleans_the_backups_but_keeps_what_was_said_since(profile, tmp_path):
    bring_in(profile, write(tmp_path, "chat.txt", CHAT), me=["Ana"])
    backups.back_up(profile.folder)
    profile.keep_message(Lesson("Hello again", "a"), profile.partners.all()[0].uid)
    profile.imports.undo()
    assert not holds(profile.folder, "zeppelin")
    assert [message[:2] for message in profile.history.search()] == [("Hello again", "Tom")]


def mail(body, sender="Tom Hill <tom@example.com>", kind="plain", **headers):
    message = EmailMessage()
    for name, value in {"From": sender, "To": "ana@example.com", "Subject": "Re: the zeppelin", **headers}.items():
        message[name] = value
    message.set_content(body, subtype=kind, cte="quoted-printable")
    return message


ENDINGS = {
    "Gmail": "On Mon, 1 Jan 2024 at 10:00, Ana Ruiz <\nana@example.com> wrote:\n\n> The zeppelin leaks.",
    "Outlook": "From: Ana Ruiz\nSent: Monday\nTo: Tom\n\nThe zeppelin leaks.",
    "Outlook's rule": "________________________________\nFrom: Ana\n\nThe zeppelin leaks.",
    "original": "-----Original Message-----\nThe zeppelin leaks.",
    "forwarded": "---------- Forwarded message ---------\nThe zeppelin leaks.",
    "Apple": "Sent from my iPhone\n\nBegin forwarded message:\n\nThe zeppelin leaks.",
    "unmarked": "On Monday, Ana wrote:\nThe zeppelin leaks.",
    "Spanish": "El lun, 1 ene 2024, Ana escribió:\n> El zeppelin gotea.",
    "Finnish": "ma 1. tammik. 2024 Ana sanoi:\n> zeppelin",
    "signature": "-- \nTom Hill, keeper of the quinces for many a long year in this parish of ours.",
    "closing": "Kind regards,\n\nTom Hill\nHill & Sons Ltd.\nTel: 0113 496 0000\nwww.example.com",
    "long footer": "Best,\nTom\nPlease think of the trees before you print this, as they are dear to us all.",
    "name": "Tom\nHead Gardener",
    "disclaimer": "This email and its attachments are confidential.",
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_mail_loses_its_quoted_replies_and_signature(tmp_path, ending):
    own = [
        "Hello Zoë,",
        "The quinces are ripe, and we should pick them before the birds have had the lot.",
        "Come soon.",
    ]
    body = "\n\n".join([own[0], own[1].replace("birds ", "birds\n"), own[2], ENDINGS[ending]])
    assert learned(write(tmp_path, "a.eml", mail(body).as_bytes())) == own


def test_answers_between_quotations_are_kept(tmp_path):
    body = "On Monday Ana wrote:\n> Is the zeppelin sold?\n\nNot yet.\n\n> And the quinces?\nAll picked.\n"
    assert learned(write(tmp_path, "a.eml", mail(body).as_bytes())) == ["Not yet.", "All picked."]


@pytest.mark.parametrize(
    "rest",
    [
        "<div>On Monday Ana wrote:</div><blockquote>The <b>zeppelin</b></blockquote>",
        '<div class="gmail_signature">Zeppelin sales</div>',
        '<hr><div id="divRplyFwdMsg">From: Ana</div><p>zeppelin</p>',
        '<div style="border:none;border-top:solid #E1E1E1 1.0pt"><p>Ana</p></div><p>zeppelin</p>',
        '<div style="border-left:1px solid blue">zeppelin</div><div style="display:none">zeppelin</div>',
    ],
)
def test_mail_with_only_html_is_read_alike(tmp_path, rest):
    message = mail(f"<style>p {{color: red}}</style><p>Pears &amp; <i>quinces</i>.</p>{rest}", kind="html")
    message.add_attachment("zeppelin", filename="a.txt")
    message.add_attachment(mail("zeppelin", "Ana <ana@example.com>"))
    assert learned(write(tmp_path, "a.eml", message.as_bytes())) == ["Pears & quinces."]


@pytest.mark.parametrize("me", ["Tom", "tom hill", "TOM@example.com"])
def test_a_mailbox_gives_the_users_messages(tmp_path, me):
    messages = [
        mail("Pears first.\n\nFrom then on, quinces."),
        mail("The zeppelin leaks.", "=?utf-8?q?Ana_Mu=C3=B1oz?= <ana@example.com>"),
        mail("Plums too.", "tom@example.com"),
        mail("I am away.", **{"Auto-Submitted": "auto-replied"}),
    ]
    file = write(
        tmp_path, "Sent", b"".join(b"From - Mon Jan  1 00:00:00 2024\n" + each.as_bytes() for each in messages)
    )
    assert learned(file, me) == ["Pears first.", "From then on, quinces.", "Plums too."]
    assert "Ana Muñoz <ana@example.com>" in read(file).unsettled()[0].conversation.written


def test_even_one_senders_mail_waits_until_the_user_is_known(tmp_path):
    assert read(write(tmp_path, "sent.eml", mail("Pears.").as_bytes())).unsettled()
    assert read(tmp_path / "sent.eml", me=["Ana"]).unsettled()


@pytest.mark.parametrize(
    "rest",
    [
        "\n\nOd: Ana\nWysłano: poniedziałek\nDo: Tom\n\nzeppelin",
        "\n\nFrom: Ana\n\n\n\nSent: Monday\n\nzeppelin",
        "\n\nFrom: Ana Ruiz <ana@example.com>\n\nzeppelin",
        "\n\nEl 5/3/19, a las 10:02, Ana escribió: zeppelin\nzeppelin",
        "    On Monday, March 4, 2019, 10:02:11 AM EST, Ana <ana@example.com> wrote:   zeppelin",
        "Sent from my Galaxy\nzeppelin",
        " -------- Original message --------From: Ana Date: 04/03/2019 Subject: x zeppelin",
        "\n\nIn a message dated 3/4/2019 10:02:11 AM Eastern Standard Time,\nana@example.com writes:\n\nzeppelin",
        "\n\n> A quoted line that goes on and on, until a mail program wraps it at\nZeppelin Road\n> and goes on",
        "\n\nTom Hill, CPA\n“The only way to fly a zeppelin is to love what you do”, as somebody once said.",
    ],
)
def test_quotations_are_known_by_their_shape(tmp_path, rest):
    assert learned(write(tmp_path, "a.eml", mail(f"Will do.{rest}").as_bytes())) == ["Will do."]


def test_a_forward_with_no_mark_and_an_invitation_give_nothing(tmp_path):
    invitation = mail("You are invited to the zeppelin.")
    invitation.add_alternative("BEGIN:VCALENDAR", subtype="calendar")
    for message in mail("A zeppelin joke.", Subject="Fwd: joke"), invitation:
        assert learned(write(tmp_path, "a.eml", message.as_bytes())) == []


def test_a_namesake_or_a_shared_address_is_not_the_user(tmp_path):
    write(tmp_path / "mail", "1.eml", "From: Hill, Tom <tom@example.com>\n\nPears.")
    write(tmp_path / "mail", "2.eml", mail("zeppelin", "Ana Hill <tom@example.com>").as_bytes())
    assert learned(tmp_path / "mail", "Tom Hill") == ["Pears."]
    write(tmp_path / "mail", "3.eml", mail("zeppelin", "Tom Hill <junior@example.com>").as_bytes())
    assert read(tmp_path / "mail", me=["Tom Hill"]).unsettled()
    assert learned(tmp_path / "mail", "Tom Hill <tom@example.com>") == ["Pears."]
    son = write(tmp_path, "WhatsApp Chat with Tom.txt", "1/2/21, 9:00 - Tom: zeppelin\n1/2/21, 9:01 - Dad: Pears")
    assert read(son, me=["Tom Hill"]).unsettled()


def test_mail_to_one_of_the_people_is_kept_for_them(profile, tmp_path):
    ana = profile.partners.save(Partner("Ana"))
    write(tmp_path / "mail", "1.eml", mail("I am frightened.", To="Ana Ruiz <a@example.com>").as_bytes())
    write(tmp_path / "mail", "2.eml", mail("Two sacks, please.", To="Seeds <s@example.com>").as_bytes())
    bring_in(profile, tmp_path / "mail", me=["Tom"])
    assert [profile.documents.lines(each) for each in (ana.id, None)] == [["I am frightened."], ["Two sacks, please."]]
    assert bring_in(profile, tmp_path / "mail", me=["Tom"]).startswith("Nothing new")
    profile.imports.undo()
    assert (profile.documents.all(), profile.partners.all()) == ([], [ana])


SECRET = "I am selling the zeppelin, and nobody is to know of it"
CONVERSATIONS = {
    "Chat de WhatsApp con Ana.txt": (
        "3/5/19 9:02 - Ana: zeppelin\n3/5/19 9:03 - Tom: ENCUESTA:\nzeppelin\nOPCIÓN: sí (1 voto)\n"
        "3/5/19 9:04 - Tom: ubicación en tiempo real compartida\n3/5/19 9:05 - Tom: @34600111222 *Ven* ya\n"
        "10:30 - Médico: la carta",
        ["Ven ya", "10:30 - Médico: la carta"],
    ),
    "_chat.txt": (
        "[1/2/24, 9:00:00] Ana: Hi\n[1/2/24, 9:01:00] Tom: zeppelin.pdf • \u200e2 pages \u200edocument omitted\n"
        "[1/2/24, 9:02:00] Tom: \u200ePOLL:\nzeppelin\n[1/2/24, 9:03:00] Tom: Our\npears \u200eimage omitted\n"
        "[1/2/24, 9:04:00] Tom: Ring \u200e\u202a999\u202c now",
        ["Our", "pears", "Ring 999 now"],
    ),
    "WhatsApp Chat with Tom_ work.txt": ("1/2/21, 9:00 - Tom: work: zeppelin\n1/2/21, 9:01 - Tom: Pears", ["Pears"]),
    "pasted.txt": (
        f"1/2/21, 9:00 - Tom: Pears\n1/2/21, 9:01 - Ana: You said\n1/2/21, 9:00 - Tom: Pears\nzeppelin\n"
        f"1/2/21, 9:02 - Ana: {SECRET}\n1/2/21, 9:03 - Tom: {SECRET}",
        ["Pears"],
    ),
    "texts.csv": ("Date,Sender,Message\n2024-01-01,Ana,zeppelin\n2024-01-01,Tom,Pears", ["Pears"]),
    "saved.txt": ("From:\tTom Hill\r\nSent:\tMonday\r\n\r\nPears\r\n\r\n> zeppelin", ["Pears"]),
}


@pytest.mark.parametrize("name", CONVERSATIONS)
def test_only_what_the_user_typed_is_learned(tmp_path, name):
    content, own = CONVERSATIONS[name]
    assert learned(write(tmp_path, name, content)) == own


def test_a_familys_zip_gives_its_other_files_beside_a_chat_and_names_what_is_left_out(tmp_path):
    chat = CHAT + "12/03/24, 9:19 AM - Ana Ruiz: Her list.csv (file attached)\n"
    files = {"WhatsApp Chat with Ana Ruiz.txt": chat, "Her list.csv": "Hers", "names.txt": "Zoë", "old.doc": "?"}
    shown = read(write(tmp_path, "Dad.zip", {**files, "more.zip": "?"}), me=["Tom"])
    assert rows(shown) == [("writing", "Chat with Ana Ruiz", "Ana Ruiz"), ("word", "Zoë", "")]
    assert [remark.split()[0] for remark in shown.remarks] == ["old.doc", "more.zip"]
    assert not any(b"zeppelin" in file.read_bytes() for file in tmp_path.glob(".stage*/**/*.*"))

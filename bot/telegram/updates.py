"""The parts of Telegram's updates that Ubaldo reads. Whatever else comes with them is ignored."""

from datetime import UTC, datetime
from typing import Annotated, Self

from pydantic import AliasChoices, BaseModel, Field, model_validator

from storage.records.digests import digest_of
from storage.request_context import Caller

KINDS = ["message", "edited_message", "callback_query", "my_chat_member", "chat_member"]
# Anonymous admins, channels and Telegram itself: each writes for many people.
_NOBODY = frozenset({1087968824, 136817688, 777000})
# What a person can send besides text and the files that he opens.
_OTHER_CONTENT = AliasChoices(
    "sticker", "video", "video_note", "story", "paid_media", "location", "contact", "poll", "checklist", "dice", "game"
)
_Seconds = Annotated[int, Field(ge=0, lt=2**35)]  # since 1970


class User(BaseModel):
    id: int
    is_bot: bool = False
    first_name: str = ""
    username: str | None = None
    language_code: str | None = None
    can_read_all_group_messages: bool = False


class Chat(BaseModel):
    id: int
    type: str = "private"
    title: str = ""


class File(BaseModel):
    """A document, one size of a photo, or a recording."""

    file_id: str
    file_unique_id: str = ""
    file_size: int | None = None
    file_name: str = ""
    mime_type: str = ""
    width: int = 0
    height: int = 0
    duration: int = 0


class Message(BaseModel):
    message_id: int
    chat: Chat
    date: _Seconds = 0  # 0 where the message of a tap is no longer accessible
    edit_date: _Seconds = 0
    sender: User | None = Field(default=None, alias="from")
    sender_chat: Chat | None = None
    text: str = ""
    caption: str = ""
    message_thread_id: int | None = None
    is_topic_message: bool = False
    reply_to_message: "Message | None" = None
    forum_topic_created: object = None
    forward_origin: object = None
    reply_markup: "Markup | None" = None
    media_group_id: str | None = None
    document: File | None = None
    photo: list[File] = Field(default_factory=list)
    voice: File | None = None
    audio: File | None = None
    animation: object = Field(default=None, exclude=True)
    other_content: object = Field(default=None, exclude=True, validation_alias=_OTHER_CONTENT)
    new_chat_members: list[User] = Field(default_factory=list)
    left_chat_member: User | None = None
    migrate_to_chat_id: int | None = None
    migrate_from_chat_id: int | None = None
    held_secret: bool = False  # not Telegram's: the intake's mark on a message that it has emptied

    @model_validator(mode="after")
    def _as_it_is_meant(self) -> Self:
        """Telegram repeats a GIF as a document. Under anything that he does not open, the caption is the message."""
        if self.animation is not None:
            self.document = None
        if self.caption and not self.has_attachment:
            self.text, self.caption = self.caption, ""
        return self

    @property
    def words(self) -> str:
        return self.text or self.caption

    @property
    def has_attachment(self) -> bool:
        return bool(self.document or self.photo or self.voice or self.audio)

    @property
    def is_service(self) -> bool:
        """Telegram's own note of a pin, a wallpaper, an arrival and the like: nobody said anything."""
        return not (self.words or self.has_attachment) and self.animation is None and self.other_content is None

    @property
    def changes_the_group(self) -> bool:
        return bool(
            self.new_chat_members or self.left_chat_member or self.migrate_to_chat_id or self.migrate_from_chat_id
        )

    @property
    def replied_to(self) -> "Message | None":
        """In a forum every message "replies" to the one that opened its topic."""
        replied = self.reply_to_message
        return replied if replied and replied.forum_topic_created is None else None


class ShownButton(BaseModel):
    callback_data: str = ""


class Markup(BaseModel):
    inline_keyboard: list[list[ShownButton]] = []


class Tap(BaseModel):
    id: str
    sender: User = Field(alias="from")
    message: Message | None = None
    data: str = ""


class Membership(BaseModel):
    status: str
    user: User
    is_member: bool = True


class MembershipChange(BaseModel):
    chat: Chat
    sender: User = Field(alias="from")
    old_chat_member: Membership
    new_chat_member: Membership


class Update(BaseModel):
    message: Message | None = None
    edited_message: Message | None = None
    callback_query: Tap | None = None
    my_chat_member: MembershipChange | None = None
    chat_member: MembershipChange | None = None

    @property
    def written(self) -> Message | None:
        return self.message or self.edited_message

    @property
    def caller(self) -> Caller | None:
        """None for an update that belongs to no chat."""
        tap, change = self.callback_query, self.my_chat_member or self.chat_member
        message = self.written or (tap.message if tap else None)
        source = message or change
        if source is None:
            return None
        sender = (tap or source).sender
        person = sender if sender and sender.id not in _NOBODY and not sender.is_bot else None
        written = self.written
        sent = written and (written.edit_date or written.date)
        return Caller(
            chat=source.chat.id,
            person=str(person.id) if person else None,
            name=person.first_name if person else "",
            language=person.language_code if person else None,
            topic=message.message_thread_id if message and message.is_topic_message else None,
            title=source.chat.title,
            message=written.message_id if written else None,
            sent=datetime.fromtimestamp(sent, UTC) if sent else None,
            digest=digest_of(written.words) if written and (written.words or written.held_secret) else "",
        )

"""The parts of Telegram's updates that Ubaldo reads. Whatever else comes with them is ignored."""

from pydantic import BaseModel, Field

from storage.visit import Caller

KINDS = ["message", "edited_message", "callback_query", "my_chat_member", "chat_member"]
# Anonymous admins, channels and Telegram itself: each writes for many people.
_NOBODY = frozenset({1087968824, 136817688, 777000})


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
    date: int = 0  # 0 where the message of a tap is no longer accessible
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
    new_chat_members: list[User] = Field(default_factory=list)
    left_chat_member: User | None = None
    migrate_to_chat_id: int | None = None
    migrate_from_chat_id: int | None = None

    @property
    def words(self) -> str:
        return self.text or self.caption

    @property
    def has_attachment(self) -> bool:
        return bool(self.document or self.photo or self.voice or self.audio)

    @property
    def is_service(self) -> bool:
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
        return Caller(
            chat=source.chat.id,
            person=str(person.id) if person else None,
            name=person.first_name if person else "",
            language=person.language_code if person else None,
            topic=message.message_thread_id if message and message.is_topic_message else None,
            title=source.chat.title,
            message=self.written.message_id if self.written else None,
        )

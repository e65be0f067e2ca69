"""A call to Telegram as the outbox stores it, and how it is made."""

from base64 import b64decode
from typing import Any, Literal

from pydantic import BaseModel, model_validator
from telegram import Bot, InputFile, LinkPreviewOptions, Message, ReplyParameters

Method = Literal[
    "sendMessage",
    "sendDocument",
    "sendPhoto",
    "editMessageText",
    "editMessageReplyMarkup",
    "deleteMessage",
    "leaveChat",
]
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


class Attachment(BaseModel):
    name: str
    base64: str


class OutboundCall(BaseModel):
    """A message that is sent with a `tag` can be edited or deleted by it, in place of a `message_id`."""

    method: Method
    text: str = ""  # or a file's caption
    parse_mode: Literal["HTML"] | None = "HTML"
    reply_markup: dict[str, Any] | None = None
    attachment: Attachment | None = None
    message_id: int | None = None
    message_thread_id: int | None = None
    quotes: int | None = None  # the message that it answers
    disable_notification: bool | None = None
    tag: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_the_nested_form(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """What an earlier release left in the outbox has its fields under `parameters`."""
        if (nested := stored.get("parameters")) is None:
            return stored
        return {"parse_mode": None, "text": nested.get("caption", ""), **stored, **nested}

    @property
    def is_new(self) -> bool:
        return self.method.startswith("send")

    @property
    def target(self) -> object:
        return self.tag or self.message_id

    def but(self, **changes: object) -> "OutboundCall":
        return self.model_copy(update=changes)

    async def make(self, bot: Bot, chat: int) -> Message | bool:
        text, mode, topic, file = self.text, self.parse_mode, self.message_thread_id, self.attachment
        # It goes as it was stored: making the library's objects of it would cost a fifth of the call.
        keyboard = {"reply_markup": self.reply_markup} if self.reply_markup else None
        match self.method:
            case "sendMessage":
                quoted = ReplyParameters(self.quotes, allow_sending_without_reply=True) if self.quotes else None
                return await bot.send_message(
                    chat,
                    text,
                    mode,
                    api_kwargs=keyboard,
                    message_thread_id=topic,
                    reply_parameters=quoted,
                    link_preview_options=_NO_PREVIEW,
                    disable_notification=self.disable_notification,
                )
            case "sendDocument" | "sendPhoto":
                assert file, "there is no file to send"
                send = bot.send_photo if self.method == "sendPhoto" else bot.send_document
                content = InputFile(b64decode(file.base64), file.name)
                return await send(chat, content, text, parse_mode=mode, api_kwargs=keyboard, message_thread_id=topic)
            case "editMessageText":
                return await bot.edit_message_text(
                    text,
                    chat,
                    self.message_id,
                    parse_mode=mode,
                    api_kwargs=keyboard,
                    link_preview_options=_NO_PREVIEW,
                )
            case "editMessageReplyMarkup":
                return await bot.edit_message_reply_markup(chat, self.message_id, api_kwargs=keyboard)
            case "deleteMessage":
                assert self.message_id, "there is no message to delete"
                return await bot.delete_message(chat, self.message_id)
            case "leaveChat":
                return await bot.leave_chat(chat)

"""Messages in the person's language, as Telegram's HTML."""

"""The ways in. Each turns what came from the chat into actions, and hands them to `bot.execute`."""

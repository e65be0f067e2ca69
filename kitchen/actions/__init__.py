"""All that a person can ask for, one file an area. An action is a plain value: `bot.execute` carries it out."""

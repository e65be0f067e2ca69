"""What the bot does, a module or a folder for each feature."""

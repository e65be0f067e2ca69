"""From what a person wrote to the actions that they asked for. Nothing here changes anything."""

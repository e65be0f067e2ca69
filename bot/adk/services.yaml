# `adk web` reads this file; `adk run` reads its twin in the agent's folder.
services:
  - {scheme: ubaldo, type: session, class: bot.inspection.TerminalSessions}

services:
  - {scheme: ubaldo, type: session, class: bot.inspection.TerminalSessions}

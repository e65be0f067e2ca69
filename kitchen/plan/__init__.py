"""The week's dinners: choosing them, changing them, and what they need together. `docs/plan.md` gives the rules."""

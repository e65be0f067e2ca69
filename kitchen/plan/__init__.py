"""The week's dinners: choosing them, changing them, and what they need together. `docs/shopping.md` gives the rules."""

"""Ubaldo as ADK's tools load him. An `agent.py` here would hide the package of that name."""

from bot.inspection import WholeBot

root_agent = WholeBot(name="ubaldo", description="A gruff chef who knows what the household has.")

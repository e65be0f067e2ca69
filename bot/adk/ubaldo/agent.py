"""Ubaldo as ADK's tools load him."""

from bot.inspection import WholeBot

root_agent = WholeBot(name="ubaldo", description="A gruff chef who knows what the household has.")

"""Seeing it run: logs, metrics, traces, and alarms for the owner."""

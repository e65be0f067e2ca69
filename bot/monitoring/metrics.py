"""What `/metrics` shows. No label holds a chat, a person or anything that they wrote."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 45, 120)

TURN_SECONDS = Histogram("ubaldo_turn_seconds", "From an update being stored to its commit.", buckets=_SECONDS)
SEND_SECONDS = Histogram("ubaldo_send_seconds", "From a commit to Telegram taking the reply.", buckets=_SECONDS)
CONFLICTS = Counter("ubaldo_conflicts", "Turns done again because another changed the household first.")
SET_ASIDE = Counter("ubaldo_set_aside", "Updates and replies that were set aside.", ["kind"])
SEND_ERRORS = Counter("ubaldo_send_errors", "Replies that Telegram did not take.", ["kind"])
POLL_ERRORS = Counter("ubaldo_poll_errors", "Polls that failed.", ["kind"])
WEBHOOK_REQUESTS = Counter("ubaldo_webhook_requests", "Posts to the webhook.", ["status"])

MODEL_CALLS = Counter("ubaldo_model_calls", "Calls to the model.", ["role", "outcome"])
MODEL_TOKENS = Counter("ubaldo_model_tokens", "Tokens that the model read and wrote.", ["role", "direction"])
MODEL_SECONDS = Histogram("ubaldo_model_seconds", "The time of a call to the model.", ["role"], buckets=_SECONDS)
AUDITS = Counter("ubaldo_audits", "Drafts of the Chef's that the Accountant judged.", ["outcome"])

QUEUE_CHATS = Gauge("ubaldo_queue_chats", "Chats with something waiting or in hand, on all workers.", ["queue"])
QUEUE_AGE = Gauge("ubaldo_queue_age_seconds", "The age of the oldest entry, on all workers.", ["queue"])
STORE_UP = Gauge("ubaldo_store_up", "1 while the store takes writes.")
STORE_BYTES = Gauge("ubaldo_store_memory_bytes", "The memory that the store uses.")
POLLING = Gauge("ubaldo_polling", "1 on the worker that polls.")

for _kind in ("update", "reply"):  # from zero, or a rate would miss the first
    SET_ASIDE.labels(_kind)

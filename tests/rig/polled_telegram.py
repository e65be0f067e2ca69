"""A Bot API in the process that also holds updates until they are confirmed."""

import asyncio
import json

from tests.rig.telegram import Telegram


class PolledTelegram(Telegram):
    def __init__(self, poll_seconds=0.0):
        super().__init__()
        self.pending, self.webhook, self._poll_seconds = [], None, poll_seconds

    def receive(self, **update):
        self.pending.append({"update_id": next(self.ids), **update})

    def called(self, method):
        return [sent for name, sent in self.calls if name == method]

    async def do_request(self, url, method, request_data=None, **_):
        if url.endswith("/getUpdates"):
            await asyncio.sleep(self._poll_seconds)
            if self.webhook:
                return 409, json.dumps({"ok": False, "description": "Conflict: webhook is active"}).encode()
        return await super().do_request(url, method, request_data)

    def _answer(self, name, sent, request):
        match name:
            case "getUpdates":
                self.pending = [update for update in self.pending if update["update_id"] >= sent.get("offset", 0)]
                return self.pending[:100]
            case "setWebhook" | "deleteWebhook":
                self.webhook = sent if name == "setWebhook" else None
            case "getWebhookInfo":
                url = self.webhook["url"] if self.webhook else ""
                return {"url": url, "has_custom_certificate": False, "pending_update_count": len(self.pending)}
        return super()._answer(name, sent, request)

"""What `serve` runs around the app: polling or the webhook, the HTTP routes, and the watch on the store."""

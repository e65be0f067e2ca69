"""HTTP besides Telegram: the server's routes, and the pages and products that are fetched."""

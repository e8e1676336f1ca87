"""The browser app: its server, its database and its page. Workers import this, so it is empty."""

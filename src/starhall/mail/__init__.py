"""Mail and webhooks: the carriers of the hall's notices, and the mailbox that order sheets come to."""

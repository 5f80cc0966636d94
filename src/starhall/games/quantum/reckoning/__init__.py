"""What a race can work out from its own knowledge. The rules, receipts, pages and bots all share it."""

"""The player's own pages: names, boards, contests and the trainer. They lie over the table."""

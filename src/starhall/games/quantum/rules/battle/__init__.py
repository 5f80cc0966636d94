"""Section 5: one battle, round by round."""

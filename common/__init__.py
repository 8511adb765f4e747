"""What `models`, `archives` and `tables` share, since none of them imports another."""

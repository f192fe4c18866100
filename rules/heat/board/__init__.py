"""What is on the board before a race starts: the track, its conditions and its event."""

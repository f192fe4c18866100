"""What a move would cost, worked out without logging it: prices, odds and the corner check."""

"""Today's site and release 1.0.0, side by side, as the phones in a hall use them."""

"""Knight and Stalker banners in a force, and the Households that field them in Lances."""

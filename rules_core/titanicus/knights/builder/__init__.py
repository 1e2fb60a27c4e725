"""The builder's panels for banners, Lances and the Household."""

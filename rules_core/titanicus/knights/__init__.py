"""Knight and Stalker banners, and the Households that field them in Lances.

The rest of the game joins this package at these points:

- `sheet`: a force has `household: HouseholdSheet | None`, `lances` and `banners`; a maniple has `banners`.
- `entries`: `shipped_knights()` gives the catalogue's `banners` (BannerType), `knight_weapons` (KnightWeapon),
  `households` (HouseholdAllegiance) and `houses` (House), each an `Index` on `Catalogue`; see `broken_references`.
- `lookup.look_up_knights(force, catalogue)` fills a battlegroup's `household`, `lances` and `banners`, and each
  maniple's `banners`, with the classes of `parts`.
- `checks.check_knights(force)`, `muster.banner_line(banner)` and `muster.banner_card(banner, force)`.
- `Battlegroup.all_banners` and `ForceSheet.all_banners()` give every banner: in maniples, in Lances, then the rest.
- `builder.households`: `knight_sections(bench)` and `household_settings(bench)`, for the force's panel;
  `builder.banners`: `banner_section(bench, banner)` and `new_banner_settings(bench, maniple)`, for a maniple's.
"""

"""Every hook and fact that this game's rules consult. Its boons are its battle honours, in `battle/data/`."""

from rules_core.catalogue.vocabulary import Hooks, Vocabulary, plainly

_BLOW = ("the blow",)
_PHASES = ("movement", "shooting", "close-combat", "rally")

_HOOKS = (
    Hooks("amount", plainly("speed", "shields"), (), plain=True),
    Hooks("amount", plainly("hit", "strength"), _BLOW),
    Hooks("amount", plainly("armour", "shield armour", "repair", "shutdown"), ()),
    Hooks("reroll", plainly("any", "hit", "shield", "location", "damage"), _BLOW),
    Hooks("reroll", plainly("attacks", "repair", "shutdown", "escape"), ()),
    Hooks("cancels", plainly("damage against"), ()),
    Hooks("reminder", plainly("move", *(f"{phase} phase" for phase in _PHASES)), ()),
)
_FACTS = {"the blow": plainly("shooting", "close", "weapon MOUNT")}

VOCABULARY = Vocabulary(_HOOKS, _FACTS, {"MOUNT": ("left", "right")}, open_ended=("weapon ",))

// Keeps the keyboard's place when the control that had it is replaced, disabled or hidden.

// Selectors for where the focus goes, best first: the same control, one beside it, or else the next step.
export function heirsOf(control) {
  const within = control.closest("[id]");
  const home = `#${CSS.escape(within.id)}`;
  const named = ["href", "value", "popovertarget"].find((name) => control.hasAttribute(name));
  const same = named ? `${control.localName}[${named}="${CSS.escape(control.getAttribute(named))}"]` : control.localName;
  const row = control.closest(".gauge, .switch, .due, .undo");
  return [
    within === control ? home : `${home} ${same}`,
    ...(row ? [`#${row.id} button:enabled:not([hidden])`] : []),
    ".prompt summary",
    ".roster [aria-current]",
  ];
}

export function focusFirstOf(selectors) {
  selectors.some((selector) => takesFocus(document.querySelector(selector)));
}

export function takesFocus(element) {
  if (!element || element.disabled || element.hidden) return false;
  element.focus({ preventScroll: true });
  return element === document.activeElement;
}

// What the player has open, kept in the address and the history, so that a reload keeps it and Back closes a picker.

export class View {
  picker = history.state?.picker ?? "";
  search = "";
  leaving = ""; // The link that waits for unsent changes.
  goingBack = false;

  constructor(opened, changed) {
    this.opened = opened;
    addEventListener("popstate", () => {
      if (!this.goingBack) this.pick(history.state?.picker ?? "");
      this.goingBack = false;
      changed();
    });
  }

  pick(picker) {
    Object.assign(this, { picker, search: "" });
  }

  query(opened = this.opened) {
    const next = new URLSearchParams(location.search).get("next");
    const query = String(new URLSearchParams({ ...(opened && { open: opened }), ...(next && { next }) }));
    return query && `?${query}`;
  }

  record(page) {
    if (this.goingBack) return;
    const [recorded, address] = [history.state?.picker ?? "", page + this.query()];
    if (recorded && !this.picker) {
      this.goingBack = true;
      history.back();
    } else if (this.picker && !recorded) {
      history.pushState({ picker: this.picker }, "", address);
    } else if (recorded !== this.picker || address !== location.pathname + location.search) {
      history.replaceState({ picker: this.picker }, "", address);
    }
  }
}

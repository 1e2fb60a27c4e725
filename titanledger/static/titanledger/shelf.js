// Values kept on the phone under one name, so that they outlast a reload or a closed tab. Each is an item of its own,
// so two tabs never overwrite each other's.

export class Shelf {
  constructor(name) {
    this.name = name;
    this.spare = new Map(); // For when storage is off or full: those values last while the page stays open.
  }

  all(prefix) {
    const names = new Set([...this.spare.keys(), ...attempt(() => Object.keys(localStorage), [])]);
    const own = [...names].filter((name) => name.startsWith(this.name + prefix));
    return own.map((name) => this.read(name.slice(this.name.length))).filter(Boolean);
  }

  read(key) {
    return this.spare.get(this.name + key) ?? attempt(() => JSON.parse(localStorage.getItem(this.name + key)), null);
  }

  write(key, value) {
    try {
      localStorage.setItem(this.name + key, JSON.stringify(value));
      this.spare.delete(this.name + key);
    } catch {
      this.spare.set(this.name + key, value);
    }
  }

  remove(key) {
    this.spare.delete(this.name + key);
    attempt(() => localStorage.removeItem(this.name + key));
  }
}

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

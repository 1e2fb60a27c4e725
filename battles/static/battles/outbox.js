// Posts that the site has not yet taken, oldest first. They are kept on the phone, so they outlast a reload or a
// closed tab. Each is an item of its own, so two tabs never overwrite each other; each has an idempotency key, so it
// does not matter if both send it.

const NUMBERS_KEPT = 200;

export class Outbox {
  #spare = new Map(); // For when storage is off or full: those posts still go out while the page stays open.

  constructor(name) {
    this.name = name;
  }

  get posts() {
    const names = new Set([...this.#spare.keys(), ...attempt(() => Object.keys(localStorage), [])]);
    const posts = [...names].filter((name) => name.startsWith(`${this.name}post:`)).map((name) => this.#read(name));
    return posts.filter(Boolean).sort((a, b) => a.place - b.place || a.id.localeCompare(b.id));
  }

  // The numbers of the entries that this phone has logged, or been asked about. Its later posts do not clash with them.
  get known() {
    return this.#read(`${this.name}known`) ?? [];
  }

  know(numbers) {
    this.#write(`${this.name}known`, [...this.known, ...numbers].slice(-NUMBERS_KEPT));
  }

  add(post) {
    this.save({ id: freshKey(), place: (this.posts.at(-1)?.place ?? 0) + 1, ...post });
  }

  find(id) {
    return this.#read(`${this.name}post:${id}`);
  }

  save(post) {
    this.#write(`${this.name}post:${post.id}`, post);
  }

  drop(id) {
    this.#spare.delete(`${this.name}post:${id}`);
    attempt(() => localStorage.removeItem(`${this.name}post:${id}`));
  }

  #read(name) {
    return this.#spare.get(name) ?? attempt(() => JSON.parse(localStorage.getItem(name)), null);
  }

  #write(name, value) {
    try {
      localStorage.setItem(name, JSON.stringify(value));
      this.#spare.delete(name);
    } catch {
      this.#spare.set(name, value);
    }
  }
}

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

// `crypto.randomUUID` needs HTTPS, which a hall's network seldom has.
export const freshKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

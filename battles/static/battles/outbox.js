// Posts that the site has not yet answered, oldest first. They are kept in the tab's storage, so they outlast a
// reload; each has an idempotency key, so sending one again adds nothing.

export class Outbox {
  constructor(name) {
    this.name = name;
    try {
      this.posts = JSON.parse(sessionStorage.getItem(name)) ?? [];
    } catch {
      this.posts = [];
    }
  }

  add(post) {
    this.posts.push(post);
    this.save();
  }

  dropFirst() {
    this.posts.shift();
    this.save();
  }

  save() {
    try {
      sessionStorage.setItem(this.name, JSON.stringify(this.posts));
    } catch {
      // Storage is off or full. The posts still go out while the page stays open.
    }
  }
}

// `crypto.randomUUID` needs HTTPS, which a hall's network seldom has.
export const freshKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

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

  // Later taps were made knowing of `sent`, which left the log at entry `last`, and must not clash with it.
  // If another phone got in too, those on other rows have still to be checked against what it logged.
  excuse(sent, last) {
    for (const post of this.posts) {
      if (last === post.seen + 1 || post.url === sent.url) post.seen = last;
    }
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

// What the address of the page asks for. Seeds are text here, since they may have 64 bits.

/**
 * A setting in the page's address, after `?` or after `#`.
 * @param {string} name
 */
export function fromLink(name) {
  const [query, fragment] = [location.search, location.hash].map((part) =>
    new URLSearchParams(part.slice(1)).get(name),
  );
  return fragment ?? query ?? null;
}

/** @param {string} name */
export function dropFromLink(name) {
  if (fromLink(name) === null) return;
  const address = new URL(location.href);
  for (const part of /** @type {const} */ (["search", "hash"])) {
    const settings = new URLSearchParams(address[part].slice(1));
    if (!settings.has(name)) continue;
    settings.delete(name);
    address[part] = `${settings}`;
  }
  try {
    history.replaceState(null, "", address);
  } catch {
    // A sandboxed frame may not change its address, but it remembers nothing either.
  }
}

export function seedOfLink() {
  const seed = fromLink("seed") ?? "";
  return /^\d+$/.test(seed) && BigInt(seed) < 2n ** 64n ? `${BigInt(seed)}` : null;
}

/** Short enough to copy by hand. */
export function freshSeed() {
  return `${Math.floor(Math.random() * 1e9)}`;
}

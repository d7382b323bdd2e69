// Several named parts as one run of bytes, so that they are compressed together.

/**
 * A line of JSON with each part's name and length, and then the parts.
 * @param {Record<string, Uint8Array | string>} parts
 */
export function joined(parts) {
  const bytes = (/** @type {Uint8Array | string} */ part) =>
    typeof part === "string" ? new TextEncoder().encode(part) : part;
  const contents = Object.entries(parts).map(([name, part]) => [name, bytes(part).length]);
  return [`${JSON.stringify(contents)}\n`, ...Object.values(parts)].map(bytes);
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Record<string, Uint8Array<ArrayBuffer>>}
 */
export function parted(bytes) {
  let at = bytes.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {[string, number][]} */
  const contents = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return Object.fromEntries(
    contents.map(([name, length]) => [name, bytes.subarray(at, (at += length))]),
  );
}

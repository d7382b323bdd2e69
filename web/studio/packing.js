// Several named parts as one run of bytes, so that they are compressed together, and bytes as text.

/** Two of these 91 characters hold 13 bits, which is 8% shorter than Base64. None is `<`. */
const [BASE, FIRST, SKIPPED] = [91, "#".charCodeAt(0), "<".charCodeAt(0)];
const BITS = 13;

/**
 * The number of bytes, a space, and the bytes.
 * @param {Uint8Array} bytes
 */
export function asText(bytes) {
  const codes = new Uint8Array(2 * Math.ceil((8 * bytes.length) / BITS));
  const codeOf = (/** @type {number} */ digit) => FIRST + digit + Number(FIRST + digit >= SKIPPED);
  for (let at = 0, read = 0, held = 0, bits = 0; at < codes.length; at += 2) {
    for (; bits < BITS; bits += 8) held |= (bytes[read++] ?? 0) << bits;
    const pair = held % (1 << BITS);
    codes[at] = codeOf(pair % BASE);
    codes[at + 1] = codeOf(Math.floor(pair / BASE));
    held >>= BITS;
    bits -= BITS;
  }
  return `${bytes.length} ${new TextDecoder().decode(codes)}`;
}

/** @param {string} text */
export function asBytes(text) {
  const bytes = new Uint8Array(parseInt(text));
  const digitOf = (/** @type {number} */ code) => code - FIRST - Number(code > SKIPPED);
  for (let at = text.indexOf(" ") + 1, written = 0, held = 0, bits = 0; at < text.length; at += 2) {
    held |= (digitOf(text.charCodeAt(at)) + BASE * digitOf(text.charCodeAt(at + 1))) << bits;
    for (bits += BITS; bits >= 8; bits -= 8, held >>= 8) bytes[written++] = held;
  }
  return bytes;
}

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

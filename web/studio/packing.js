// Bytes as text that is safe inside a script element.

/** @param {Uint8Array} bytes */
export function packed(bytes) {
  return btoa(asCharacters(bytes));
}

/** @param {string} text */
export function unpacked(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

/**
 * A character for each byte.
 * @param {Uint8Array} bytes
 */
export function asCharacters(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) {
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  }
  return text;
}

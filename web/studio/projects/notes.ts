// Small things in the storage that is written at once. A browser may refuse it, so none is relied on.

const PREFIX = "textovka-studio/";

type Place = "localStorage" | "sessionStorage";

export function readNote<T>(name: string, place: Place = "localStorage"): T | null {
  try {
    return JSON.parse(window[place].getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** `null` removes it. */
export function writeNote(name: string, value: unknown, place: Place = "localStorage") {
  try {
    if (value === null) window[place].removeItem(PREFIX + name);
    else window[place].setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // The database has all that matters.
  }
}

export function notesIn(folder: string) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${PREFIX}${folder}/`));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

// Between the engine's lines and columns, which count code points, and CodeMirror's offsets.

import { ChangeSet, Text } from "@codemirror/state";
import type { Cursor, Edit, Location, Texts } from "../engine/calls.ts";

export function offsetOf(doc: Text, line: number, column: number) {
  if (line > doc.lines) return doc.length;
  const { from, text } = doc.line(Math.max(1, line));
  let offset = 0;
  for (let passed = 1; passed < column && offset < text.length; passed++) {
    offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  }
  return from + offset;
}

export function rangeOf(doc: Text, { line, column, end_line, end_column }: Location) {
  return { from: offsetOf(doc, line, column), to: offsetOf(doc, end_line, end_column) };
}

export function cursorAt(file: string, doc: Text, offset: number): Cursor {
  const { number, from, text } = doc.lineAt(offset);
  return { file, line: number, column: [...text.slice(0, offset - from)].length + 1 };
}

/** The new text of each file that the edits touch. */
export function edited(texts: Texts, edits: Edit[]): Texts {
  const files = [...new Set(edits.map(({ file }) => file))];
  const newText = (file: string) => {
    const doc = Text.of((texts[file] ?? "").split("\n"));
    const own = edits.filter((edit) => edit.file === file);
    const changes = own.map((edit) => ({ ...rangeOf(doc, edit), insert: edit.text }));
    return ChangeSet.of(changes, doc.length).apply(doc).toString();
  };
  return Object.fromEntries(files.map((file) => [file, newText(file)]));
}

/** One change that turns `before` into `after`, and leaves alone what they begin and end with. */
export function difference(before: string, after: string) {
  const most = Math.min(before.length, after.length);
  let [from, kept] = [0, 0];
  while (from < most && before[from] === after[from]) from++;
  while (from + kept < most && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}

// Colours for TOML, RON and transcripts. They only guess; the engine reads the text.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import { isTranscript } from "../workshop.ts";

/** What ends the string or the comment that is open. */
type State = { closer: string | null };

function readOn(stream: StringStream, state: State) {
  const closer = state.closer ?? "";
  while (!stream.eol() && state.closer) {
    if (stream.match(closer)) state.closer = null;
    else if (stream.next() === "\\" && /^"+$/.test(closer)) stream.next();
  }
  return closer === "*/" ? "comment" : "string";
}

function readWord(stream: StringStream, beforeValue: RegExp) {
  if (stream.match(/^-?\d+\.\d+/)) return "atom";
  if (stream.match(/^[\p{L}\p{N}_-]+/u)) {
    return stream.match(beforeValue, false) ? "propertyName" : "atom";
  }
  stream.next();
  return "punctuation";
}

const toml = StreamLanguage.define<State>({
  startState: () => ({ closer: null }),
  token(stream, state) {
    if (stream.sol() && state.closer?.length === 1) state.closer = null;
    if (state.closer) return readOn(stream, state);
    if (stream.sol() && stream.match(/^\s*\[+[^\],{]*\]+(?=\s*(#|$))/)) return "heading";
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    if (!stream.match(/^("""|'''|"|')/)) return readWord(stream, /^\s*[=.]/);
    state.closer = stream.current();
    return readOn(stream, state);
  },
  languageData: {
    commentTokens: { line: "#" },
    closeBrackets: { brackets: ["[", "{", '"', '"""'] },
  },
});

const ron = StreamLanguage.define<State>({
  startState: () => ({ closer: null }),
  token(stream, state) {
    if (state.closer) return readOn(stream, state);
    if (stream.eatSpace()) return null;
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^"[^"\\]*"(?=\s*:\s*\()/)) return "heading";
    if (stream.match(/^"[^"\\]*"(?=\s*:)/)) return "propertyName";
    if (!stream.match(/^(\/\*|"|r#*")/)) return readWord(stream, /^\s*:/);
    const opener = stream.current();
    state.closer = opener === "/*" ? "*/" : `"${opener.slice(1, -1)}`;
    return readOn(stream, state);
  },
  languageData: {
    commentTokens: { line: "//" },
    closeBrackets: { brackets: ["(", "[", "{", '"'] },
  },
});

const transcript = StreamLanguage.define({
  token(stream) {
    const style = { ">": "heading", "|": "string", "#": "comment" }[stream.next() ?? ""];
    stream.skipToEnd();
    return style ?? "propertyName";
  },
});

const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.heading, class: "code-heading" },
    { tag: tags.propertyName, class: "code-key" },
    { tag: tags.string, class: "code-string" },
    { tag: tags.atom, class: "code-atom" },
    { tag: tags.comment, class: "code-comment" },
    { tag: tags.punctuation, class: "code-sign" },
  ]),
);

export function syntaxOf(file: string) {
  return [isTranscript(file) ? transcript : /\.ron$/i.test(file) ? ron : toml, colours];
}

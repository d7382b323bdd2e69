// Runs the engine off the page's thread. Its first message is the compiled module.

import init, { Studio } from "studio-bindings";

export type Reply = { answer: string } | { refusal: string } | { crash: string };

/** The library that draws plots measures a text in a span of the document, which a worker lacks. */
function standInForDocument() {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  class Span {
    textContent = "";
    offsetWidth = 0;
    offsetHeight = 0;
    setAttribute(_: string, style: string) {
      this.offsetHeight = Number(/font-size: ([\d.]+)/.exec(style)?.[1]);
      if (pen) pen.font = `${this.offsetHeight}px sans-serif`;
      this.offsetWidth = pen?.measureText(this.textContent).width ?? 0;
    }
    remove() {}
  }
  const document = { body: { append() {} }, createElement: () => new Span() };
  Object.assign(globalThis, { Window: Object, HTMLElement: Span, document });
}

function replyTo(studio: Studio, name: string, request: string): Reply {
  try {
    return { answer: studio.call(name, request) };
  } catch (thrown) {
    return typeof thrown === "string" ? { refusal: thrown } : { crash: `${thrown}` };
  }
}

let studio: Promise<Studio>;
onmessage = ({ data }: MessageEvent<WebAssembly.Module | [string, string]>) => {
  if (Array.isArray(data)) {
    void studio.then((ready) => postMessage(replyTo(ready, data[0], data[1])));
  } else {
    standInForDocument();
    studio = init({ module_or_path: data }).then(() => Studio.open());
  }
};

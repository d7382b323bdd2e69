// What `build.js` supplies.

declare module "*.toml" {
  const text: string;
  export default text;
}

/** The bindings of `src/web/studio`. */
declare module "studio-bindings" {
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export class Studio {
    static open(): Studio;
    /** Throws a string if the engine refuses. */
    call(name: string, request: string): string;
  }
}

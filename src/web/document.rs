//! Writes the one HTML file that holds a world, the engine and the page.

use super::Bundle;
use crate::api::Voice;
use crate::api::catalogue::page::PAGE_CANNOT_START;

const TEMPLATE: &str = include_str!("../../web/page.html");
const STYLE: &str = include_str!("../../web/page.css");

/// The part of a page that `build.rs` makes.
pub(crate) struct Runtime {
    /// WebAssembly, gzipped and then in Base64.
    engine: &'static str,
    script: &'static str,
    /// The page's security policy lets no other script run.
    script_hash: &'static str,
}

#[cfg(has_page)]
pub(crate) const RUNTIME: Option<Runtime> = Some(Runtime {
    engine: include_str!(concat!(env!("OUT_DIR"), "/engine.base64")),
    script: include_str!(concat!(env!("OUT_DIR"), "/script.js")),
    script_hash: include_str!(concat!(env!("OUT_DIR"), "/script.sha256")),
});
#[cfg(not(has_page))]
pub(crate) const RUNTIME: Option<Runtime> = None;

/// `voice` words the little that is shown before the engine runs.
pub(crate) fn write(runtime: &Runtime, bundle: &Bundle, voice: Voice<'_>) -> String {
    let fill = |slot: &str| match slot {
        "language" => voice.language.to_string(),
        "generator" => concat!("textovka ", env!("CARGO_PKG_VERSION")).to_owned(),
        "title" => as_html(&super::title(voice)),
        "cannot_start" => as_html(&voice.message(&PAGE_CANNOT_START, &[])),
        "style" => STYLE.to_owned(),
        "bundle" => as_inert_json(bundle),
        "engine" => runtime.engine.to_owned(),
        "script" => runtime.script.to_owned(),
        "script_hash" => runtime.script_hash.to_owned(),
        _ => unreachable!("`page.html` has no slot `{slot}`"),
    };
    // One pass, so that an author's text is never searched for slots.
    let mut page = String::new();
    for part in TEMPLATE.split("{{") {
        match part.split_once("}}") {
            Some((slot, rest)) => page.extend([&fill(slot), rest]),
            None => page.push_str(part),
        }
    }
    page
}

/// For the content of an element, not for an attribute.
fn as_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// Inside a script element only `<` means anything to HTML, and JSON has it only in strings.
fn as_inert_json(bundle: &Bundle) -> String {
    let json = crate::api::json::to_string(bundle);
    json.replace('<', "\\u003c")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::{Files, World};

    #[test]
    fn an_authors_text_adds_no_markup_and_fills_no_slot() {
        let page_of = |title: &str| {
            let source = format!("kind = 'ludo'\ntitle = '{title}'");
            let world = World::from_source("a.toml", &source).unwrap();
            let bundle = Bundle {
                files: Files {
                    main: "a.toml".into(),
                    texts: [("a.toml".into(), source)].into(),
                },
                overrides: vec![format!("author={title}")],
                language: None,
                seed: None,
            };
            let runtime = Runtime {
                engine: "ENGINE",
                script: "SCRIPT",
                script_hash: "HASH",
            };
            let voice = Voice::new(&world.about, world.about.languages[0]);
            write(&runtime, &bundle, voice)
        };
        let plain = page_of("Plain");
        let hostile = page_of("</title></script><!--<script> &lt; {{{{engine}}");
        assert_eq!(hostile.matches('<').count(), plain.matches('<').count());
        assert_eq!(hostile.matches("ENGINE").count(), 1);
        assert!(hostile.contains("<title>&lt;/title>&lt;/script>&lt;!--&lt;script> &amp;lt; "));
        assert!(!plain.contains("{{"));
    }
}

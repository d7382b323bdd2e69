//! Writes the one HTML file that holds a world, the engine and the page.

use serde::{Deserialize, Serialize};

use super::catalogue::page::PAGE_CANNOT_START;
use super::{Files, Language, Voice, World, json};

const TEMPLATE: &str = include_str!("../../web/page.html");
const STYLE: &str = concat!(
    include_str!("../../web/common.css"),
    include_str!("../../web/page.css")
);

/// What a page is given to play.
#[derive(Serialize, Deserialize)]
pub(crate) struct Bundle {
    pub(crate) files: Files,
    /// Each `--set`.
    pub(crate) overrides: Vec<String>,
    /// The language in which the page opens, whatever the browser's is.
    pub(crate) language: Option<String>,
    /// The seed of every new game. It is text, since JavaScript rounds large numbers.
    pub(crate) seed: Option<String>,
}

/// The part of a page that `build.rs` makes.
pub(crate) struct Runtime<'a> {
    /// WebAssembly, gzipped and then in Base64.
    pub(crate) engine: &'a str,
    pub(crate) script: &'a str,
    /// The page's security policy lets no other script run.
    pub(crate) script_hash: &'a str,
}

#[cfg(has_page)]
const RUNTIME: Option<Runtime> = Some(Runtime {
    engine: include_str!(concat!(env!("OUT_DIR"), "/engine.base64")),
    script: include_str!(concat!(env!("OUT_DIR"), "/script.js")),
    script_hash: include_str!(concat!(env!("OUT_DIR"), "/script.sha256")),
});
#[cfg(not(has_page))]
const RUNTIME: Option<Runtime> = None;

impl World {
    /// The page. `None` if this engine was built without its WebAssembly part.
    pub(crate) fn export(&self, language: Option<Language>, seed: Option<u64>) -> Option<String> {
        Some(self.page(&RUNTIME?, language, seed))
    }

    /// The page, around a runtime that is handed in.
    pub(crate) fn page(
        &self,
        runtime: &Runtime<'_>,
        language: Option<Language>,
        seed: Option<u64>,
    ) -> String {
        let bundle = Bundle {
            files: Files::of(self),
            overrides: self.about.overrides.clone(),
            language: language.map(|language| language.to_string()),
            seed: seed.map(|seed| seed.to_string()),
        };
        let voice = Voice::new(&self.about, language.unwrap_or(self.about.languages[0]));
        write(runtime, &bundle, voice)
    }
}

/// The world's title, or else its id.
pub(crate) fn page_title(voice: Voice<'_>) -> String {
    let title = voice.text(&voice.about.title);
    match title.trim() {
        "" => voice.about.id.clone(),
        title => title.to_owned(),
    }
}

/// `voice` words the little that is shown before the engine runs.
fn write(runtime: &Runtime<'_>, bundle: &Bundle, voice: Voice<'_>) -> String {
    let fill = |slot: &str| match slot {
        "language" => voice.language.to_string(),
        "generator" => concat!("textovka ", env!("CARGO_PKG_VERSION")).to_owned(),
        "title" => as_html(&page_title(voice)),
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
    let json = json::to_string(bundle);
    json.replace('<', "\\u003c")
}

#[cfg(test)]
mod tests {
    use super::*;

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

//! The engine's side of the studio: one call, with a request and its answer in JSON.
//!
//! `web/studio/engine/calls.ts` declares each of them for the scripts, which know no rule.

mod files;
#[cfg(feature = "studio-engine")]
mod packing;
mod stage;
#[cfg(test)]
mod tests;
mod verdict;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
#[cfg(feature = "studio-engine")]
use wasm_bindgen::prelude::wasm_bindgen;

use crate::api::editor::{Analysis, Cursor, Way};
use crate::api::{self, FileSort, Files, Language, Runtime, Voice, World};
use stage::{Script, Stage};

/// An editor could not show more to any use.
const MOST_DIAGNOSTICS: usize = 200;

/// An error is a sentence for the author.
type Answer = Result<Value, String>;

/// The engine as the studio sees it. This is no part of the library's stable API.
#[cfg_attr(feature = "studio-engine", wasm_bindgen)]
#[derive(Default)]
pub struct Studio {
    /// Of the files as they were last checked.
    analysis: Option<Analysis>,
    /// The last world that had no errors.
    stage: Option<Stage>,
}

#[cfg_attr(feature = "studio-engine", wasm_bindgen)]
impl Studio {
    /// It has no world until the first `check`.
    pub fn open() -> Studio {
        Studio::default()
    }

    /// Takes what the call of this `name` needs as JSON, and gives its answer as JSON.
    pub fn call(&mut self, name: &str, request: &str) -> Result<String, String> {
        let request: Value = serde_json::from_str(request).map_err(|error| error.to_string())?;
        Ok(self.answer(name, Request(&request))?.to_string())
    }
}

/// The fields of a call.
#[derive(Clone, Copy)]
struct Request<'a>(&'a Value);

impl<'a> Request<'a> {
    fn get<T: Deserialize<'a>>(self, key: &str) -> Result<T, String> {
        T::deserialize(&self.0[key]).map_err(|error| format!("`{key}`: {error}"))
    }

    /// They come as a string, with a character for each.
    fn bytes(self) -> Result<Vec<u8>, String> {
        let characters = self.get::<&str>("bytes")?.chars();
        Ok(characters.map(|byte| byte as u8).collect())
    }

    fn cursor(self) -> Result<Cursor<'a>, String> {
        Ok(Cursor {
            file: self.get("file")?,
            line: self.get("line")?,
            column: self.get("column")?,
        })
    }
}

impl Studio {
    fn answer(&mut self, name: &str, request: Request<'_>) -> Answer {
        let text = |key| request.get::<&str>(key);
        match name {
            "bundled" => Ok(files::bundled(text("language")?)),
            "copy" => files::copy(text("world")?),
            "decode" => files::decode(request.bytes()?),
            // The studio carries the player's engine unpacked, since two engines compress better together.
            #[cfg(feature = "studio-engine")]
            "pack" => Ok(packing::packed(&request.bytes()?)
                .map_err(|it| it.to_string())?
                .into()),
            "main_file" => Ok(json!(files::main_among(&request.get("texts")?))),
            "check" => Ok(self.check(request.get("files")?, request.get("isNew")?)),
            "verdict" => verdict::of(
                &request.get("files")?,
                text("language")?,
                request.get("seconds")?,
            ),
            "play" | "menu" | "words" | "map" | "origin" | "record" => self.on_stage(name, request),
            "typed" => files::typed(text("text")?),
            _ => self.in_editor(name, request),
        }
    }

    /// With `is_new` the files are another project's, so the last good world is forgotten.
    fn check(&mut self, Files { main, texts }: Files, is_new: bool) -> Value {
        let analysis = self.analysis.insert(Analysis::new(&main, texts));
        if is_new {
            self.stage = None;
        }
        match (&mut self.stage, analysis.world()) {
            (Some(stage), Some(world)) => stage.change_world(world),
            (None, Some(world)) => self.stage = Some(Stage::new(world)),
            (_, None) => {}
        }
        let about = |world: &World| {
            let languages = world.about.languages.iter().map(Language::to_string);
            let title = |&language| api::page_title(Voice::new(&world.about, language));
            json!({
                "kind": FileSort::World(world.kind()).name(),
                "titles": Vec::from_iter(world.about.languages.iter().map(title)),
                "languages": Vec::from_iter(languages),
            })
        };
        let diagnostics = analysis.diagnostics();
        json!({
            "diagnostics": diagnostics[..diagnostics.len().min(MOST_DIAGNOSTICS)],
            "world": analysis.world().map(about),
        })
    }

    fn on_stage(&mut self, name: &str, request: Request<'_>) -> Answer {
        let (stage, analysis) = (self.stage.as_mut().zip(self.analysis.as_ref())).ok_or(BROKEN)?;
        let text = |key| request.get::<&str>(key);
        match name {
            "play" => stage.play(request.get::<Script>("script")?, request.get("view")?),
            "menu" => Ok(json!(stage.menu(text("key")?))),
            "words" => Ok(json!(stage.completions(text("before")?, text("partial")?))),
            "map" => Ok(stage.map(text("language")?)),
            "record" => stage.record().map(Value::from),
            _ => Ok(json!(stage.origin(
                analysis,
                request.get("step")?,
                text("said")?
            ))),
        }
    }

    fn in_editor(&self, name: &str, request: Request<'_>) -> Answer {
        let analysis = self.analysis.as_ref().ok_or(BROKEN)?;
        let text = |key| request.get::<&str>(key);
        let (world, way) = (
            || analysis.world().ok_or(BROKEN),
            || request.get::<Way<'_>>("way"),
        );
        Ok(match name {
            "complete" => json!(analysis.completions(request.cursor()?)),
            "hover" => json!(analysis.hover(request.cursor()?)),
            "definitions" => json!(analysis.definitions(request.cursor()?)),
            "references" => {
                let mentions = analysis.references(request.cursor()?);
                json!(Vec::from_iter(mentions.map(|mention| &mention.location)))
            }
            "name" => json!(
                analysis
                    .name_at(request.cursor()?)
                    .map(|(_, symbol)| symbol)
            ),
            "rename" => json!(analysis.rename(request.cursor()?, text("name")?)?),
            "outline" => json!(analysis.index().symbols),
            "prose" => json!(analysis.prose()),
            "add_exit" => json!(analysis.add_exit(way()?, text("to")?)?),
            "add_room" => json!(analysis.add_room(way()?, text("name")?, text("description")?)?),
            "add_recipe" => {
                json!(analysis.add_recipe(text("from")?, text("file")?, text("text")?)?)
            }
            "add_file" => json!(analysis.add_file(text("file")?, text("text")?)?),
            "test" => files::test(world()?, text("text")?, request.get("accepts")?)?,
            "export" => {
                let parts: BTreeMap<&str, &str> = request.get("runtime")?;
                let part = |name| parts.get(name).copied().ok_or("the player is missing");
                let runtime = Runtime {
                    engine: part("engine")?,
                    script: part("script")?,
                    script_hash: part("scriptHash")?,
                };
                json!(world()?.page(&runtime, None, None))
            }
            _ => return Err(format!("there is no call `{name}`")),
        })
    }
}

const BROKEN: &str = "the world has errors; mend them first";

/// The language of this code if the world can speak it, else the world's first.
fn language_of(world: &World, code: &str) -> Language {
    let spoken = Language::parse(code).and_then(|wanted| world.about.spoken(wanted));
    spoken.unwrap_or(world.about.languages[0])
}

/// Tells the time since this call.
#[cfg(feature = "studio-engine")]
fn stopwatch() -> impl Fn() -> Duration + Sync {
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_namespace = performance)]
        fn now() -> f64;
    }
    let start = now();
    move || Duration::from_secs_f64((now() - start).max(0.0) / 1000.0)
}

/// Outside a browser only tests call the studio, and their clock ticks when it is read.
#[cfg(not(feature = "studio-engine"))]
fn stopwatch() -> impl Fn() -> Duration + Sync {
    let ticks = std::sync::atomic::AtomicU64::new(0);
    move || Duration::from_micros(ticks.fetch_add(1, std::sync::atomic::Ordering::Relaxed))
}

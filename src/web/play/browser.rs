//! Saves that the browser keeps.

use wasm_bindgen::prelude::*;

use crate::save::Storage;

#[wasm_bindgen]
extern "C" {
    type Exception;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Exception) -> String;

    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = getItem)]
    fn get_item(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = setItem)]
    fn set_item(key: &str, value: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = key)]
    fn key_at(index: u32) -> Result<Option<String>, JsValue>;
}

/// Saves in `localStorage`, which all games on one site share.
pub(super) struct InBrowser {
    prefix: String,
}

impl InBrowser {
    pub(super) fn new(world: &str) -> InBrowser {
        InBrowser {
            prefix: format!("textovka save {} ", super::json(&world)),
        }
    }
}

fn reason(thrown: JsValue) -> String {
    thrown.unchecked_into::<Exception>().name()
}

impl Storage for InBrowser {
    fn read(&self, name: &str) -> Result<Option<String>, String> {
        get_item(&format!("{}{name}", self.prefix)).map_err(reason)
    }

    fn write(&self, name: &str, text: &str) -> Result<(), String> {
        set_item(&format!("{}{name}", self.prefix), text).map_err(reason)
    }

    fn names(&self) -> Result<Vec<String>, String> {
        let keys = (0..).map_while(|index| key_at(index).transpose());
        let keys = keys.collect::<Result<Vec<_>, _>>().map_err(reason)?;
        let name = |key: &String| Some(key.strip_prefix(&self.prefix)?.to_owned());
        Ok(keys.iter().filter_map(name).collect())
    }
}

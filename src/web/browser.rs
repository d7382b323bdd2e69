//! The browser's storage, and the page's address.

use wasm_bindgen::prelude::*;

use crate::api::Storage;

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

    #[wasm_bindgen(thread_local_v2, js_namespace = location, js_name = pathname)]
    static PATH: JsValue;
}

pub(super) fn path() -> String {
    PATH.with(JsValue::as_string).unwrap_or_default()
}

/// `localStorage`, which all pages of one site share. An error is the name of the exception.
pub(super) struct InBrowser;

fn reason(thrown: JsValue) -> String {
    thrown.unchecked_into::<Exception>().name()
}

impl Storage for InBrowser {
    fn read(&self, key: &str) -> Result<Option<String>, String> {
        get_item(key).map_err(reason)
    }

    fn write(&self, key: &str, text: &str) -> Result<(), String> {
        set_item(key, text).map_err(reason)
    }

    fn names(&self) -> Result<Vec<String>, String> {
        let keys = (0..).map_while(|index| key_at(index).transpose());
        keys.collect::<Result<_, _>>().map_err(reason)
    }
}

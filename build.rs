//! Turns the languages' files and the standard library into tables. With the `export` feature, also makes the part of an
//! exported page that is the same for every world.

#[path = "build/languages.rs"]
mod languages;
#[path = "build/library.rs"]
mod library;
#[cfg(feature = "export")]
#[path = "build/page.rs"]
mod page;

#[allow(dead_code)]
#[path = "src/lang/fold.rs"]
mod fold;
#[cfg(feature = "export")]
#[path = "src/web/studio/packing.rs"]
mod packing;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(has_page, fuzzing)");
    if let Err(error) = languages::build().and_then(|()| library::build()) {
        for line in error.to_string().lines() {
            println!("cargo::error={line}");
        }
    }
    #[cfg(feature = "export")]
    if let Err(error) = page::build() {
        println!("cargo::error=cannot build the web page: {error}");
    }
}

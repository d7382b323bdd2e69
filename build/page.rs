//! Builds the library for WebAssembly: for an exported page and, on request, for the studio.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use sha2::{Digest, Sha256};

use crate::packing::packed;

type Result<T = ()> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const TARGET: &str = "wasm32-unknown-unknown";
/// Names another compiler for WebAssembly, where the usual one cannot get the target.
const OTHER_COMPILER: &str = "ENGINE_WASM_RUSTC";

/// A package of its own around this library. The library's own manifest would not do: as a
/// dependency it has no say in profiles, and may lie in somebody else's workspace.
const MANIFEST: &str = r#"
    [package]
    name = "NAME"
    edition = "2024"
    [workspace]
    [lib]
    path = "lib.rs"
    crate-type = ["cdylib"]
    [dependencies]
    textovka = { path = "LIBRARY", default-features = false, features = ["FEATURE"] }
    [profile.release]
    opt-level = "LEVEL"
    lto = true
    codegen-units = 1
    panic = "abort"
    strip = "debuginfo"
"#;

/// One build of the library for WebAssembly.
struct Module {
    name: &'static str,
    feature: &'static str,
    /// The type that its scripts call.
    export: &'static str,
    opt_level: &'static str,
}

/// Every player downloads this build, so its size comes first.
const PAGE: Module = Module {
    name: "page",
    feature: "page",
    export: "Page",
    opt_level: "z",
};
/// This one checks a world at every pause in typing.
const STUDIO: Module = Module {
    name: "studio",
    feature: "studio-engine",
    export: "Studio",
    opt_level: "s",
};

/// Writes `script.js`, its hash `script.sha256` and `engine.base64` for `src/api/export.rs`.
/// With the feature `studio`, also `studio.wasm` and its bindings `studio.js` for `web/studio/build.js`.
pub fn build() -> Result {
    for input in ["src", "web/scripts", "Cargo.toml"] {
        println!("cargo::rerun-if-changed={input}");
    }
    println!("cargo::rerun-if-env-changed={OTHER_COMPILER}");
    let compiler = env::var(OTHER_COMPILER).or_else(|_| env::var("RUSTC"))?;
    let library = target_library(&compiler)?;
    if !library.is_dir() {
        // Cargo counts a missing path as changed, so it looks again at the next build.
        println!("cargo::rerun-if-changed={}", library.display());
        println!(
            "cargo::warning=this engine will not export: run `rustup target add {TARGET}`, and build again"
        );
        return Ok(());
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    // Each build ends in a long stretch on one core, so the two run side by side.
    let mut bound = thread::scope(|scope| {
        let studio =
            cfg!(feature = "studio").then(|| scope.spawn(|| write_studio(&compiler, &out)));
        let page = bind(&compiler, &out, &PAGE);
        studio.map_or(Ok(()), |thread| {
            thread.join().expect("the studio's build has panicked")
        })?;
        page
    })?;
    let engine = bound.wasm_mut().emit_wasm();
    fs::write(out.join("engine.base64"), packed(&engine)?)?;

    let script = join_scripts(bound.js())?;
    let hash = BASE64.encode(Sha256::digest(&script));
    fs::write(out.join("script.sha256"), hash)?;
    fs::write(out.join("script.js"), script)?;
    println!("cargo::rustc-cfg=has_page");
    Ok(())
}

fn write_studio(compiler: &str, out: &Path) -> Result {
    let mut bound = bind(compiler, out, &STUDIO)?;
    fs::write(out.join("studio.wasm"), bound.wasm_mut().emit_wasm())?;
    Ok(fs::write(out.join("studio.js"), bound.js())?)
}

fn bind(compiler: &str, out: &Path, module: &Module) -> Result<wasm_bindgen_cli_support::Output> {
    Ok(wasm_bindgen_cli_support::Bindgen::new()
        .input_path(compile(compiler, &out.join(module.name), module)?)
        .web(true)?
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?)
}

/// Where the compiler keeps the target's standard library, if it has it.
fn target_library(compiler: &str) -> Result<PathBuf> {
    let printed = Command::new(compiler)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .map_err(|error| format!("cannot run `{compiler}`: {error}"))?;
    Ok(String::from_utf8(printed.stdout)?.trim().into())
}

/// Writes the package of [`MANIFEST`], and gives the folder of the project that is being built.
/// The package takes that project's versions, and its configuration, such as vendored sources.
fn write_package(folder: &Path, library: &str, module: &Module) -> Result<PathBuf> {
    let quoted = library.replace('\\', "\\\\").replace('"', "\\\"");
    fs::create_dir_all(folder)?;
    fs::write(
        folder.join("Cargo.toml"),
        MANIFEST
            .replace("NAME", module.name)
            .replace("FEATURE", module.feature)
            .replace("LEVEL", module.opt_level)
            .replace("LIBRARY", &quoted),
    )?;
    fs::write(
        folder.join("lib.rs"),
        format!("pub use textovka::{};\n", module.export),
    )?;

    let library = Path::new(library);
    let mut around = folder.ancestors().skip(1).chain(library.ancestors());
    let Some(project) = around.find(|each| each.join("Cargo.lock").is_file()) else {
        return Ok(library.into());
    };
    let lock = project.join("Cargo.lock");
    println!("cargo::rerun-if-changed={}", lock.display());
    // A copy would be read-only if the original is.
    fs::write(folder.join("Cargo.lock"), fs::read(lock)?)?;
    Ok(project.into())
}

/// Builds this library for WebAssembly. The running Cargo has locked its own target folder.
fn compile(compiler: &str, folder: &Path, module: &Module) -> Result<PathBuf> {
    let library = env::var("CARGO_MANIFEST_DIR")?;
    let project = write_package(folder, &library, module)?;
    // Panic messages name source files, and a published page must not name its author's folders.
    let home = env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display()));
    let source = format!("--remap-path-prefix={library}=textovka");
    let flags = Vec::from_iter(home.into_iter().chain([source])).join("\x1f");
    let status = Command::new(env::var("CARGO")?)
        .current_dir(project)
        .args(["build", "--release", "--target", TARGET, "--manifest-path"])
        .arg(folder.join("Cargo.toml"))
        .env("CARGO_TARGET_DIR", folder)
        .env("CARGO_BUILD_BUILD_DIR", folder)
        .env("CARGO_ENCODED_RUSTFLAGS", flags)
        .env("RUSTC", compiler)
        // Clippy and coverage tools wrap the outer build's compiler, not this one.
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .env_remove("RUSTC_WRAPPER")
        .status()?;
    if !status.success() {
        return Err(format!("the build for {TARGET} failed").into());
    }
    Ok(folder
        .join(TARGET)
        .join(format!("release/{}.wasm", module.name)))
}

/// Joins the modules into one, so that exporting needs no bundler. They share one scope, which
/// makes their imports needless, and only `main.js` runs anything, so it goes last.
fn join_scripts(bindings: &str) -> Result<String> {
    let mut paths = fs::read_dir("web/scripts")?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "js"));
    paths.sort_by_key(|path| (path.ends_with("main.js"), path.clone()));

    let mut script = bindings.to_owned();
    for path in paths {
        let mut is_import = false;
        for line in fs::read_to_string(path)?.lines() {
            is_import |= line.starts_with("import ");
            if !is_import {
                script.extend([line, "\n"]);
            }
            is_import &= !line.ends_with(';');
        }
    }
    if script.contains("</script") || script.contains("<!--") {
        return Err("a script holds `</script` or `<!--`, which HTML would act on".into());
    }
    // A browser hashes the script as it has parsed it, with plain line ends.
    Ok(script.replace("\r\n", "\n"))
}

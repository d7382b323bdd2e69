//! With the `export` feature, makes the part of an exported page that is the same for every world.
//! Without it, does nothing.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(has_page, fuzzing)");
    #[cfg(feature = "export")]
    if let Err(error) = page::build() {
        println!("cargo::error=cannot build the web page: {error}");
    }
}

#[cfg(feature = "export")]
mod page {
    use std::error::Error;
    use std::io::Write;
    use std::path::{Path, PathBuf};
    use std::process::Command;
    use std::{env, fs};

    use base64::Engine;
    use base64::engine::general_purpose::STANDARD as BASE64;
    use flate2::{Compression, write::GzEncoder};
    use sha2::{Digest, Sha256};

    type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

    const TARGET: &str = "wasm32-unknown-unknown";
    /// Names another compiler for WebAssembly, where the usual one cannot get the target.
    const OTHER_COMPILER: &str = "ENGINE_WASM_RUSTC";

    /// Writes `script.js`, its hash `script.sha256` and `engine.base64` for `src/cli/export.rs`.
    pub fn build() -> Result {
        for input in ["src", "web/scripts", "Cargo.toml", "Cargo.lock"] {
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
        let mut bound = wasm_bindgen_cli_support::Bindgen::new()
            .input_path(compile(&compiler, &out.join("wasm"))?)
            .web(true)?
            .omit_default_module_path(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate_output()?;

        let mut gzipped = GzEncoder::new(Vec::new(), Compression::best());
        gzipped.write_all(&bound.wasm_mut().emit_wasm())?;
        fs::write(out.join("engine.base64"), BASE64.encode(gzipped.finish()?))?;

        let script = join_scripts(bound.js())?;
        let hash = BASE64.encode(Sha256::digest(&script));
        fs::write(out.join("script.sha256"), hash)?;
        fs::write(out.join("script.js"), script)?;
        println!("cargo::rustc-cfg=has_page");
        Ok(())
    }

    /// Where the compiler keeps the target's standard library, if it has it.
    fn target_library(compiler: &str) -> Result<PathBuf> {
        let printed = Command::new(compiler)
            .args(["--print", "target-libdir", "--target", TARGET])
            .output()
            .map_err(|error| format!("cannot run `{compiler}`: {error}"))?;
        Ok(String::from_utf8(printed.stdout)?.trim().into())
    }

    /// Builds this library for WebAssembly. The running Cargo has locked its own target folder.
    fn compile(compiler: &str, target_folder: &Path) -> Result<PathBuf> {
        // Panic messages name source files, and a published page must not name its author's home.
        let flags = env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display()));
        let status = Command::new(env::var("CARGO")?)
            .args(["rustc", "--lib", "--crate-type", "cdylib", "--locked"])
            .args(["--no-default-features", "--features", "page"])
            .args(["--profile", "page", "--target", TARGET, "--target-dir"])
            .arg(target_folder)
            .env("CARGO_BUILD_BUILD_DIR", target_folder)
            .env("CARGO_ENCODED_RUSTFLAGS", flags.unwrap_or_default())
            .env("RUSTC", compiler)
            // Clippy and coverage tools wrap the outer build's compiler, not this one.
            .env_remove("RUSTC_WORKSPACE_WRAPPER")
            .env_remove("RUSTC_WRAPPER")
            .status()?;
        if !status.success() {
            return Err(format!("the build for {TARGET} failed").into());
        }
        Ok(target_folder.join(TARGET).join("page/textovka.wasm"))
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
}

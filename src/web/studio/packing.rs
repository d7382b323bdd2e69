//! An engine as an exported page holds it. `build/page.rs` and the studio must agree on every byte.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use flate2::{Compression, write::GzEncoder};

/// WebAssembly, gzipped and then in Base64.
pub(crate) fn packed(module: &[u8]) -> io::Result<String> {
    let mut gzipped = GzEncoder::new(Vec::new(), Compression::best());
    gzipped.write_all(module)?;
    Ok(BASE64.encode(gzipped.finish()?))
}

//! `file:` URIs and paths.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{
    AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode,
};

const IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');
const NEVER_IN_URIS: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// Some editors leave brackets, spaces or letters as they are, which [`Uri`] would refuse.
pub(super) fn mended(written: &str) -> String {
    utf8_percent_encode(written, NEVER_IN_URIS).to_string()
}

/// `None` for what is no file, such as a buffer that has no name yet.
pub(super) fn path_of(uri: &Uri) -> Option<PathBuf> {
    uri.scheme().filter(|scheme| scheme.eq_lowercase("file"))?;
    let path = percent_decode_str(uri.path().as_str()).decode_utf8().ok()?;
    let host = uri.authority().map_or("", |authority| authority.as_str());
    let path = match host {
        "" | "localhost" if cfg!(windows) => path.trim_start_matches('/').into(),
        "" | "localhost" => PathBuf::from(&*path),
        _ if cfg!(windows) => format!("//{host}{path}").into(),
        _ => return None,
    };
    path.is_absolute().then_some(path)
}

pub(super) fn uri_of(path: &Path) -> Option<Uri> {
    let path = with_slashes(path)?;
    let start = match path.as_bytes() {
        [b'/', b'/', ..] if cfg!(windows) => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{start}{}", utf8_percent_encode(&path, IN_PATHS))
        .parse()
        .ok()
}

pub(super) fn with_slashes(path: &Path) -> Option<String> {
    Some(path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
}

//! Exported web pages: `document` writes one, and `play` runs inside it.

mod bundle;
#[cfg(feature = "cli")]
pub(crate) mod document;
mod play;

pub(crate) use bundle::Bundle;
pub use play::Page;

use crate::api::Voice;

/// The world's title, or else its id.
fn title(voice: Voice<'_>) -> String {
    let title = voice.text(&voice.about.title);
    match title.trim() {
        "" => voice.about.id.clone(),
        title => title.to_owned(),
    }
}

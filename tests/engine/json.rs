//! What holds of the JSON of every subcommand.

use crate::support::Scratch;

/// Delete, two control characters of C1, a line separator, and an override of direction.
const HARMFUL: &str = "\u{7f}\u{85}\u{9b}\u{2028}\u{202e}";

#[test]
fn what_a_terminal_would_obey_is_escaped_and_reads_back_the_same() {
    let escaped = String::from_iter(
        HARMFUL
            .chars()
            .map(|each| format!("\\u{:04x}", each as u32)),
    );
    let scratch = Scratch::new();
    let world = format!("start = 'hall'\n[rooms.hall]\ndescription = \"a{escaped}z\"");
    scratch.write("w.toml", &world);
    scratch.write("bad.toml", format!("\"a{escaped}z\" = 1\n{world}"));
    let played = scratch.run(&["play", "w.toml", "--json"]).exits(0);
    let text = played.json()[0]["text"].as_str().unwrap().to_owned();
    assert!(text.contains(&format!("a{HARMFUL}z")), "{text:?}");
    let name = format!("{HARMFUL}.toml");
    let checked = scratch.run(&["validate", "bad.toml", &name, "--json"]);
    assert_eq!(checked.json()[1]["world"], name);
    for output in [played.stdout, checked.stdout] {
        assert!(
            !output.contains(|each| HARMFUL.contains(each)),
            "{output:?}"
        );
    }
}

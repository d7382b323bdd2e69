use super::*;

const HALL: &str = r#"
    player.description = "Dusty."
    items.pen = { aliases = "writing", at = "player" }
    [rooms.hall]
    description = "A hall."
    exits.down = "vault"
    features.columns = { en = "Like lotus buds.", cs = "Jako poupata." }
    features.stairs = "Steep."
    features.floor = "Tiled."
    features.curse = { name = { en = "curse", cs = "kletba" }, aliases = ["writing"], description = "Unfinished." }
    [rooms.vault]
    description = "A vault."
    dark = true
    features.bones = "Old."
"#;

#[test]
fn a_feature_is_only_to_be_looked_at() {
    let mut game = game("en", HALL);
    let script = "
        > look at the columns
        Like lotus buds.
        > take them
        There is no need to do anything with that.
        > push a column
        There is no need to do anything with that.
        > x writing
        You see nothing special about the pen.
        > put pen on the columns
        There is no need to do anything with that.
        > x floor
        Tiled.
        > put pen on the floor
        You drop the pen.
        > x me
        Dusty.
        > go down the stairs
        It is too dark to see anything.
        > x bones
        In the dark you can find only what you carry.";
    play(&mut game, script);
    assert_eq!(game.view().state.hero.turns, 9);
}

#[test]
fn a_czech_feature_is_named_in_its_cases() {
    let mut game = game("cs", HALL);
    play(&mut game, "> přečti kletbu\nUnfinished.");
    let event = &game.reply().events()[0];
    assert_eq!(
        (event.kind(), event.word("feature")),
        ("feature", Some("curse"))
    );
    assert!(game.here().is_empty());
}

#[test]
fn only_a_rule_for_everything_catches_a_feature() {
    let with = |pattern| format!("rules.r = {{ instead = '{pattern}', say = 'No.' }}\n{HALL}");
    play(&mut game("en", &with("examine")), "> x stairs\nSteep.");
    play(&mut game("en", &with("*")), "> x stairs\nNo.");
}

//! The samples of format 2 that no release may stop reading.

use super::*;

const WORLD: &str = include_str!("../../../tests/frozen/world-2-rules.toml");
const SAVE: &str = include_str!("../../../tests/frozen/world-2-rules.save");
/// With seed 7, these led to the save.
const OPENING: [&str; 7] = [
    "north",
    "take apple",
    "take toffee",
    "purse",
    "east",
    "give apple to dog",
    "tease",
];

#[test]
fn the_world_plays_as_it_did_and_its_save_goes_on() {
    assert!(crate::testing::world(WORLD).warnings().is_empty());
    let mut played = game_on(&Arc::default(), WORLD, &[]);
    let mut restored = played.clone();
    play(&mut played, &OPENING);
    let facts = "turns == 6 and pence == 2 and score == 1 and price of apple == 0 and tent is sweet \
        and dog in tent and clown in stalls and ticket is offstage and stub in tent and stub is not held";
    assert!(holds(&played, facts));
    restored.restore(SAVE).unwrap();
    assert_eq!(restored.progress.state, played.progress.state);
    play(&mut restored, &["1", "all"]);
    assert!(holds(&restored, "score == 3 and count(* in player) == 0"));
    assert!(restored.reply().text().contains("A friend for life"));
}

#[test]
fn the_world_of_things_that_act_plays_as_it_did_and_its_save_goes_on() {
    let world = include_str!("../../../tests/frozen/world-2-things.toml");
    assert!(crate::testing::world(world).warnings().is_empty());
    let mut played = game_on(&Arc::default(), world, &[]);
    let mut restored = played.clone();
    let opening = "light torch. lift sacking. drink cider. take jar. push punt east. board punt";
    play(&mut played, &[opening, "drop jar", "sit on cushion"]);
    let facts =
        "torch is on and cider is offstage and egg in punt and punt in slip and player in cushion";
    assert!(holds(&played, facts));
    let save = include_str!("../../../tests/frozen/world-2-things.save");
    restored.restore(save).unwrap();
    assert_eq!(restored.progress.state, played.progress.state);
    play(&mut restored, &["east. stand. get out. up"]);
    assert_eq!(restored.outcome(), Some(crate::Outcome::Win));
}

//! Mistakes that an author could make in the bundled worlds, each as arguments for `--set`.

pub struct Plant {
    pub world: &'static str,
    pub overrides: Vec<String>,
    /// A dead end that is this mistake's says so.
    pub clue: String,
}

/// Things of the lighthouse that a win needs, and a harmless command that is made to use each up.
const USED_UP: [(&str, &str); 7] = [
    ("tower_key", "drop"),
    ("mine_key", "examine"),
    ("boathouse_key", "drop"),
    ("rope", "examine"),
    ("crank", "drop"),
    ("matches", "examine"),
    ("crystal", "drop"),
];

/// A world, a room, its way back, where that leads, and for how long it now stays open.
const CLOSING: [(&str, &str, &str, &str, &str); 7] = [
    (
        "lighthouse",
        "headland",
        "west",
        "footbridge",
        "tower_door is locked",
    ),
    (
        "lighthouse",
        "sea_cave",
        "south",
        "rock_pools",
        "not crystal_cut",
    ),
    ("lighthouse", "strand", "west", "cove", "not oil_pumped"),
    (
        "lighthouse",
        "cliff_path",
        "west",
        "crossroads",
        "not crystal_cut",
    ),
    ("cloak", "bar", "north", "foyer", "not cloak in player"),
    (
        "orchard",
        "treetop",
        "down",
        "pear_tree",
        "not gander is dead",
    ),
    (
        "pyramid",
        "tomb",
        "west",
        "embalming_room",
        "not pharaoh is dead",
    ),
];

const NO_TOPPING_UP: &str = "rules.lantern_topped_up.if=oil < 0";

pub fn mistakes() -> Vec<Plant> {
    let used_up = USED_UP.map(|(thing, verb)| Plant {
        world: "lighthouse",
        overrides: vec![format!(
            "rules.planted={{ after = '{verb} {thing}', do = ['remove {thing}'] }}"
        )],
        clue: format!("`{thing}`"),
    });
    let closing = CLOSING.map(|(world, room, direction, to, condition)| Plant {
        world,
        overrides: vec![format!(
            "rooms.{room}.exits.{direction}={{ to = '{to}', if = '{condition}' }}"
        )],
        clue: format!("`{room}`"),
    });
    let one_filling = [
        "rules.fill_lantern.once=true",
        "rules.fill_lantern.if=player in mine_mouth and not adit is visited",
    ];
    let short_lamps = one_filling.map(|change| Plant {
        world: "lighthouse",
        overrides: vec![change.to_owned(), NO_TOPPING_UP.to_owned()],
        clue: "`oil".to_owned(),
    });
    used_up
        .into_iter()
        .chain(closing)
        .chain(short_lamps)
        .collect()
}

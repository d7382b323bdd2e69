//! Things that can be switched, eaten, entered, driven, pushed, filled, or found.
//!
//! `seat` is always enterable. In a template, `G` stands for it, for `gizmo` or for an item.

use super::Maker;
use crate::dice::Roll;

const SEATS: &[&str] = &[
    "enterable = true\nfixed = true",
    "enterable = true\nweight = 1",
    "enterable = true\nsurface = true\npushable = true",
    "enterable = true\ncontainer = true\nopen = true\nfixed = true",
    "enterable = true\ncontainer = true\nopen = true\ntransparent = true\nholds = 1",
    "enterable = true\ncontainer = true\nkey = 'I'\nfixed = true",
    "vehicle = true\nfixed = true",
    "vehicle = 'wing'\ncontainer = true\nfixed = true",
    "vehicle = true\ncontainer = true\nopen = true\npushable = 'wing'",
];
const SEAT_PLACES: &[&str] = &[
    "at = 'r0'",
    "at = 'r0'",
    "at = 'r0'",
    "at = 'R'",
    "at = ['r0', 'r1']",
];
const GIZMOS: &[&str] = &[
    "switchable = true\nlight = 'gizmo is on'",
    "switchable = true\non = true\nfixed = true",
    "edible = true\nheals = 2",
    "container = true\nwearable = true",
    "drinkable = true\nfixed = true\nvalue = 1",
    "container = true\nopen = false\ntransparent = true",
    "container = true\nlocked = true\nkey = 'I'\ntransparent = true\nfixed = true",
    "container = true\nholds = 1",
    "surface = true\nholds = 1\npushable = true\nfixed = true",
    "pushable = 'wing'\nfixed = true",
    "enterable = true",
    "enterable = true\ncontainer = true\nopen = true",
    "vehicle = true\nsurface = true",
    "wearable = true\nweight = 1",
    "light = true",
];
const GIZMO_PLACES: &[&str] = &[
    "at = 'r0'",
    "at = 'r0'",
    "at = 'R'",
    "at = 'player'",
    "at = 'chest'",
    "part_of = 'seat'",
    "part_of = 'I'",
    "part_of = 'gate'",
    "part_of = 'rat'",
    "part_of = 'elder'",
    "hidden_by = 'seat'",
    "hidden_by = 'I'",
];
const TRIGGERS: &[&str] = &[
    "instead = 'get_out'",
    "instead = 'get_out seat'",
    "after = 'get_out'",
    "after = 'get_in G'",
    "instead = 'get_in'",
    "after = 'switch_on'",
    "after = ['eat', 'drink']",
    "after = 'push G'",
    "instead = 'push * D'",
    "instead = 'go north'",
    "after = 'go'",
    "after = 'search'",
    "instead = 'pull G'",
    "after = 'pull G'",
    "after = 'smell G'",
    "instead = 'pray'",
    "after = 'enter R'",
    "after = 'turn'",
];
const TESTS: &[&str] = &[
    "player in seat",
    "not player in seat",
    "player in G",
    "player in noun",
    "G is near",
    "G is not near",
    "G is moved",
    "gizmo is on",
    "noun is edible",
    "gizmo in G",
    "G in R",
    "count(* in G) > 0",
    "here is dark",
];
const EFFECTS: &[&str] = &[
    "move player to seat",
    "move player to noun",
    "move seat to R",
    "move G to R",
    "move G to player",
    "move noun to here",
    "remove G",
    "swap G and G",
    "now gizmo is not on",
    "close noun",
    "try get_out",
    "try get_in seat",
    "try push G north",
    "try search G",
    "try drop G",
    "f = true",
    "f = true",
    "end win",
];

impl Maker {
    pub(super) fn with_gadgets(&mut self, world: &str) -> String {
        let hands = self.maybe(35, &["holds = 1", "holds = 1", "holds = 2", "holds = 0"]);
        let mut text = world.replace("[player]\n", &format!("[player]\n{hands}"));
        let (seat, gizmo) = (self.fill(SEATS), self.fill(GIZMOS));
        let is_holder = |keys: &str| keys.contains("container") || keys.contains("surface");
        let mut places = [self.fill(SEAT_PLACES), self.fill(GIZMO_PLACES)];
        if is_holder(&seat) && self.odds(25) {
            places[1] = "at = 'seat'".to_owned();
        } else if is_holder(&gizmo) && self.odds(15) {
            places = ["at = 'gizmo'", "at = 'r0'"].map(str::to_owned);
        }
        text += &format!(
            "[items.seat]\n{seat}\n{}\n[items.gizmo]\n{gizmo}\n{}\n",
            places[0], places[1]
        );
        if is_holder(&gizmo) && !places[1].contains("'i") && self.odds(50) {
            text = text.replacen("\nat = 'player'\n", "\nat = 'gizmo'\n", 1);
        }
        text = text.replace(
            "[verbs.pull]\n",
            &self.maybe(100, &["[verbs.pull]", "[verbs.pull]\nremote = true"]),
        );
        if self.odds(40) {
            let barrier = format!("{{ to = 'home', if = '{}' }}", self.gadget_phrase(TESTS));
            text = text.replace("{ to = 'home' }", &barrier);
        }
        for number in 0..self.dice.between(0, 3) {
            text += &format!("[rules.gadget{number}]\n{}\n", self.gadget_phrase(TRIGGERS));
            if self.odds(50) {
                text += &format!("if = '{}'\n", self.gadget_phrase(TESTS));
            }
            text += &format!("do = ['{}']\n", self.gadget_phrase(EFFECTS));
        }
        text
    }

    fn gadget_phrase(&mut self, templates: &[&str]) -> String {
        let mut text = self.fill(templates);
        while text.contains('G') {
            text = text.replacen('G', &self.fill(&["seat", "seat", "gizmo", "gizmo", "I"]), 1);
        }
        text
    }
}

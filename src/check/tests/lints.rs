//! Warnings: that they come when they should, and only then.

use super::*;
use crate::dice::{Dice, Roll};

const ATTIC: &str = "[rooms.attic]\ndescription = 'An attic.'";

#[test]
fn the_warnings_about_rooms_agree_with_a_transitive_closure() {
    let mut dice = Dice::new(1);
    for _ in 0..200 {
        let count = dice.die(7) as usize;
        let is_ending: Vec<bool> = (0..count)
            .map(|room| room + 1 == count || dice.die(6) == 1)
            .collect();
        let mut leads: Vec<Vec<bool>> = (0..count)
            .map(|from| (0..count).map(|to| from == to).collect())
            .collect();
        let mut text = "start = 'r0'\n".to_owned();
        for from in 0..count {
            text += &format!(
                "[rooms.r{from}]\ndescription = 'x'\n{}\n",
                if is_ending[from] {
                    "ending = 'win'"
                } else {
                    ""
                }
            );
            for exit in 1..dice.die(4) {
                let to = dice.index(count);
                text += &format!("exits.way{exit} = 'r{to}'\n");
                leads[from][to] |= !is_ending[from];
            }
        }
        for (via, from, to) in
            (0..count.pow(3)).map(|each| (each / count / count, each / count % count, each % count))
        {
            leads[from][to] |= leads[from][via] && leads[via][to];
        }
        let warning = |room: usize| match (
            leads[0][room],
            (0..count).any(|to| is_ending[to] && leads[room][to]),
        ) {
            (false, _) => Some(format!("unreachable-room r{room}")),
            (true, false) => Some(format!("dead-end-room r{room}")),
            (true, true) => None,
        };
        assert_eq!(
            findings("test.toml", &text),
            (0..count).filter_map(warning).collect::<Vec<_>>(),
            "{text}"
        );
    }
}

#[test]
fn effects_count_as_ways_in_and_as_endings() {
    let rule = |keys: &str| {
        in_hall(&format!(
            "{ATTIC}\n[rules.lift]\nafter = 'wait'\ndo = 'move player to attic'\n[rules.r]\n{keys}"
        ))
    };
    check(&rule("after = 'look'"), &["dead-end-room attic"]);
    check(&rule("after = 'look'\ndo = 'end lose'"), &[]);
    check(
        &rule("after = 'enter attic'\ndo = 'move player to hall'"),
        &[],
    );
    check(
        &rule("after = 'look'\nif = 'turns > 1 and player in hall'\ndo = 'end win'"),
        &["dead-end-room attic"],
    );
    check(
        &in_hall(&format!(
            "exits.up = {{ to = 'hall', do = ['move player to attic'] }}\n{ATTIC}\nexits.down = 'hall'"
        )),
        &[],
    );
}

#[test]
fn allow_silences_a_warning_where_it_stands() {
    let coin = "[items.coin]\nat = 'attic'\nweight = 999";
    check(
        &in_hall(&format!("{ATTIC}\n{coin}")),
        &[
            "unreachable-room attic",
            "never-appears coin",
            "too-heavy 999",
        ],
    );
    check(
        &in_hall(&format!(
            "{ATTIC}\n{coin}\nallow = ['too-heavy', 'unreachable-room']"
        )),
        &["unreachable-room attic", "never-appears coin"],
    );
    check(
        &in_hall(&format!("{ATTIC}\nallow = ['unreachable-room']\n{coin}")),
        &["too-heavy 999"],
    );
    check(
        &format!("allow = ['unreachable-room']\n{}", in_hall(ATTIC)),
        &[],
    );
}

#[test]
fn an_error_has_no_echoes_and_hides_no_other_problem() {
    let cellar =
        "[rooms.cellar]\ndescription = 'x'\nexits.up = 'hall'\n[items.coin]\nat = 'anywhere'";
    check(
        &in_hall(&format!("exits.down = 'celar'\n{cellar}\n{ATTIC}")),
        &["unknown-id celar", "unreachable-room attic"],
    );
    check(
        &in_hall(&format!("exits.down = 'basement'\n{cellar}\nweight = 999")),
        &["unknown-id basement", "too-heavy 999"],
    );
    check(
        &in_hall(&format!("exit.down = 'cellar'\n{cellar}")),
        &["unknown-key exit"],
    );
    check(
        &in_hall("[player]\ncapacity = 2000000\n[items.coin]\nweight = 999\nat = 'hall'"),
        &["out-of-range 2000000"],
    );
    check(
        &in_hall(
            "[items.box]\ncontaner = true\nopen = false\nat = 'hall'\n[items.coin]\nat = 'box'",
        ),
        &["unknown-key contaner"],
    );
    check(
        &in_hall("dark = 'n > 1 or n'\n[variables]\nn = 0.5"),
        &["wrong-type 0"],
    );
}

#[test]
fn a_rule_is_hidden_only_if_an_earlier_one_always_runs() {
    let pairs = [
        ("instead = 'take *'", "instead = 'take coin'", true),
        (
            "instead = ['look', '* coin']",
            "instead = ['drop coin', 'look']\nif = 'turns > 1'",
            true,
        ),
        (
            "instead = 'look'\nif = 'turns > 1'",
            "instead = 'look'\nif = 'turns>1'",
            true,
        ),
        ("instead = '*'\nexcept = 'go *'", "instead = 'look'", true),
        (
            "instead = '*'\nexcept = 'take coin'",
            "instead = 'take *'",
            false,
        ),
        ("instead = 'take coin'", "instead = 'take *'", false),
        ("instead = 'look'", "instead = ['look', 'wait']", false),
        ("instead = 'look'\nonce = true", "instead = 'look'", false),
        (
            "instead = 'look'\nif = 'chance 50'",
            "instead = 'look'\nif = 'chance 50'",
            false,
        ),
        ("after = 'look'", "after = 'look'", false),
    ];
    for (first, second, is_hidden) in pairs {
        let text = in_hall(&format!(
            "[items.coin]\nat = 'hall'\n[rules.first]\n{first}\n[rules.second]\n{second}"
        ));
        check(
            &text,
            if is_hidden {
                &["hidden-rule second"]
            } else {
                &[]
            },
        );
    }
}

#[test]
fn a_key_or_an_effect_opens_a_lock() {
    let chest = "[items.chest]\ncontainer = true\nlocked = true\nat = 'hall'";
    check(&in_hall(chest), &["never-unlocked chest"]);
    check(
        &in_hall(&format!("{chest}\nkey = 'pin'\n[items.pin]\nat = 'hall'")),
        &[],
    );
    check(
        &in_hall(&format!(
            "{chest}\n[rules.r]\nafter = 'wait'\ndo = 'open chest'"
        )),
        &[],
    );
    check(
        &in_hall(&format!(
            "{chest}\nkey = 'pin'\n[items.pin]\n[rules.r]\nafter = 'wait'\ndo = 'move pin to here'"
        )),
        &[],
    );
}

#[test]
fn a_variable_is_read_by_a_text_or_an_effect_too() {
    let text = in_hall(
        "name = '{shown}'\n[variables]\nshown = 0\nadded = 0\n[rules.r]\nafter = 'turn'\ndo = ['shown += added', 'added = 1']",
    );
    check(&text, &[]);
}

#[test]
fn a_former_id_has_one_heir() {
    check(
        &in_hall(
            "was = ['lobby', 'street']\n[items.coin]\nat = 'hall'\nwas = ['lobby', 'penny', 'coin']",
        ),
        &["reused-id street", "no-effect lobby", "no-effect coin"],
    );
}

#[test]
fn slips_that_do_nothing_are_pointed_out() {
    let codes_of = |text: &str| codes(World::from_source("test.toml", text));
    let ticking = |pattern| {
        in_hall(&format!(
            "[rules.tick]\nafter = '{pattern}'\nexcept = 'look'\nsay = 'Tick.'"
        ))
    };
    assert_eq!(codes_of(&ticking("turn")), ["no-effect"]);
    assert_eq!(codes_of(&ticking("*")), [""; 0]);
    assert_eq!(
        codes_of(&format!("languages = ['cz']\n{}", in_hall(""))),
        ["no-effect"]
    );
}

#[test]
fn an_id_in_any_script_may_have_variables_added_for_it() {
    let text = "format = 2\nstart = 'a'\nrooms.a = { description = 'x', ending = 'win' }\n\
        items.'svíčka' = { switchable = true, at = 'a' }\nitems.'klíč'.hidden_by = 'svíčka'\n\
        characters.'kočka'.route = ['a']";
    let world = crate::testing::world(text);
    assert!(
        world
            .warnings()
            .iter()
            .all(|it| it.code() != "lookalike-id")
    );
}

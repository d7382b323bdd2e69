//! Blows, their order, and standoffs.

use super::*;
use crate::Outcome;
use crate::adventure::Swing;
use crate::lang::without_diacritics;
use crate::world::{Bounds, Language, Strength};

#[test]
fn a_blow_is_within_a_fifth_of_the_attack() {
    let rolls = |attack| {
        Swing::new(
            Strength { attack, defence: 0 },
            Strength {
                attack: 0,
                defence: 0,
            },
        )
        .rolls()
    };
    for (attack, min, max) in [
        (0, 0, 0),
        (1, 1, 1),
        (4, 4, 4),
        (5, 4, 6),
        (6, 5, 7),
        (12, 10, 14),
        (1_000_000, 800_000, 1_200_000),
    ] {
        assert_eq!(rolls(attack), Bounds { min, max });
    }
}

#[test]
fn a_fight_prints_the_format_of_the_course() {
    let mut game = start(&(sword(10, 2) + &rat(5, 1, 10, 15)));
    game.language = Language::of("cs");
    // It wakes, and a d20 that only equals its vigilance lets it strike first.
    let text = game.play("north", &[10, 10, 6, 8, 4, 12]);
    let expected = "A den.
Z mistnosti se da odejit nasledujicimi smery:
- jih
V mistnosti je rat. Je vzhuru!

Souboj s protivnikem: rat (15 zdravi)
Tvoje zdravi: 100/100
Protivnik \"rat\" na tebe utoci.
Tento utok ti zpusobil 4 zraneni.
Tvoje zdravi: 96/100
Utocis na protivnika.
Tvuj utok zpusobil 7 zraneni.
Protivnikovo zdravi: 8
Protivnik \"rat\" na tebe utoci.
Tento utok ti zpusobil 2 zraneni.
Tvoje zdravi: 94/100
Utocis na protivnika.
Tvuj utok zpusobil 11 zraneni.
Protivnikovo zdravi: -3
Protivnik je porazen!

A den.
Z mistnosti se da odejit nasledujicimi smery:
- jih
";
    assert_eq!(without_diacritics(text), expected);
}

#[test]
fn a_roll_above_the_vigilance_strikes_first_and_zero_health_is_beaten() {
    let mut game = start(&(sword(10, 0) + &rat(50, 0, 10, 9)));
    game.play("north", &[1, 11, 9]);
    assert_eq!((game.game.health(), game.game.here()), (100, vec![]));
}

#[test]
fn defence_never_heals_and_the_player_dies_at_zero() {
    let mut game = start(&(sword(1, 0) + &rat(50, 5, 20, 9)));
    assert!(
        game.play("north", &[20, 20, 60, 40])
            .contains("You deal 0 damage.\nYour foe's health: 9")
    );
    assert_eq!(
        (game.game.health(), game.game.outcome()),
        (0, Some(Outcome::Lose))
    );
}

#[test]
fn attacking_wakes_the_monster_and_strikes_first_without_a_roll() {
    let mut game = start(&(sword(10, 0) + &rat(50, 0, 19, 8)));
    game.play("north", &[20]);
    game.play("attack rat", &[8]);
    assert_eq!((game.game.health(), game.game.here()), (100, vec![]));
}

#[test]
fn a_standoff_starts_again_on_a_return_or_with_another_weapon() {
    let more = "[weapons.axe]\nat = 'den'\nattack = 4\ndefence = 9\n[items.coin]\nat = 'den'";
    let mut game = start(&(sword(1, 9) + &rat(5, 1, 20, 3) + more));
    assert!(game.play("north", &[1]).contains("standoff"));
    for command in ["wait", "take coin", "south"] {
        assert!(!game.play(command, &[]).contains("You fight"), "{command}");
    }
    assert!(game.play("north", &[]).contains("standoff"));
    assert!(
        game.play("take axe", &[1, 6])
            .contains("You have beaten the rat")
    );
}

#[test]
fn the_twenty_thousandth_blow_is_the_last_and_wounds_stay() {
    for (health, is_beaten) in [(10_000, true), (10_001, false)] {
        let mut game = start(&(sword(1, 0) + &rat(0, 0, 20, health)));
        let text = game.play("north", &[1, 1]);
        assert_eq!(text.matches("damage.").count(), 20_000);
        assert_eq!(
            (text.contains("beaten"), text.contains("standoff")),
            (is_beaten, !is_beaten)
        );
        game.play("south", &[]);
        let rolls: &[u32] = if is_beaten { &[] } else { &[1] };
        assert_eq!(
            game.play("north", rolls)
                .contains("You fight the rat (health: 1)"),
            !is_beaten
        );
    }
}

#[test]
fn armour_counts_only_while_worn() {
    let mut game =
        start(&(sword(1, 2) + "[items.mail]\nat = 'player'\nwearable = true\ndefence = 5"));
    let defences = ["wait", "wear mail", "drop mail"].map(|command| {
        (
            game.play(command, &[]).len(),
            game.game.view().strength().defence,
        )
            .1
    });
    assert_eq!(defences, [2, 7, 2]);
}

#[test]
fn a_beaten_monster_leaves_its_things_and_then_its_rules_run() {
    let more = "[items.tooth]\nat = 'rat'\n[rules.cheer]\nafter = 'defeat rat'\nif = 'rat is dead and tooth in den'\nsay = 'Hurrah.'";
    let mut game = start(&(sword(1, 0) + &rat(0, 0, 1, 1) + more));
    game.play("north", &[2]);
    assert_eq!(game.game.here(), ["rat"]);
    assert!(
        game.play("attack rat", &[])
            .contains("Hurrah.\n\nA den.\nThings here:\n- tooth")
    );
}

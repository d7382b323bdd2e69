//! Characters that move.

use crate::Game;
use crate::adventure::Place;
use crate::testing::game;

fn with_cat(keys: &str) -> Game {
    let world = format!(
        "format = 2
        start = 'hall'
        regions.house = ['hall', 'den', 'loft', 'vault']
        doors.gate.open = false
        [rooms]
        hall.description = 'A hall.'
        hall.exits = {{ north = 'den', up = 'loft', out = 'yard', down = {{ to = 'vault', door = 'gate' }} }}
        den = {{ description = 'A den.', exits.south = 'hall' }}
        loft = {{ description = 'A loft.', exits.down = 'hall' }}
        vault = {{ description = 'A vault.', exits.up = 'hall' }}
        yard = {{ description = 'A yard.', exits.in = 'hall' }}
        [items.fish]
        at = 'hall'
        [rules]
        chat = {{ instead = 'talk cat', choices.pat = {{ prompt = 'Pat', again = true }} }}
        shoo = {{ instead = 'attack cat', do = 'move cat to yard' }}
        flee = {{ instead = 'rest', do = 'move player to loft' }}
        [characters.cat]
        name = {{ en = 'cat', cs = 'kočka' }}
        {keys}"
    );
    game(&world, 1)
}

/// The cat's room after each command.
fn trail(game: &mut Game, commands: &str) -> String {
    let rooms = commands.split(", ").map(|command| {
        game.send(command);
        let view = game.view();
        let cat = view.world.entity("cat").unwrap().thing().unwrap();
        match view.state.thing(cat).place {
            Place::Room(room) => view.world.rooms[room].id.to_string(),
            other => format!("{other:?}"),
        }
    });
    Vec::from_iter(rooms).join(" ")
}

#[test]
fn a_route_goes_round_and_goes_on_after_a_move_an_undo_or_a_save() {
    let route = "route = ['hall', 'den', 'vault']\nevery = 2";
    let mut game = with_cat(route);
    assert_eq!(
        trail(&mut game, "attack cat, z, z, z, undo, z"),
        "yard den den vault den vault"
    );
    let mut restored = with_cat(route);
    restored.restore(&game.save()).unwrap();
    assert_eq!(trail(&mut restored, "z, z, z, z"), "vault hall hall den");
}

#[test]
fn the_player_is_told_who_comes_and_goes_and_which_way() {
    let told = |language| {
        let mut game = with_cat("route = ['hall', 'den', 'hall', 'loft', 'den']");
        game.set_language(language);
        [(); 4].map(|()| {
            game.send("z")
                .text()
                .lines()
                .nth(1)
                .unwrap_or_default()
                .to_owned()
        })
    };
    assert_eq!(
        told("en"),
        [
            "The cat goes north.",
            "The cat arrives from the north.",
            "The cat goes up.",
            ""
        ]
    );
    assert_eq!(
        told("cs"),
        [
            "Kočka odchází na sever.",
            "Kočka přichází ze severu.",
            "Kočka odchází nahoru.",
            ""
        ]
    );
}

#[test]
fn a_follower_takes_only_exits_and_makes_no_other_move() {
    let mut game = with_cat("route = ['hall', 'vault']\nfollows = 'fish in player'");
    assert_eq!(
        trail(&mut game, "take fish, north, south, rest, drop fish"),
        "hall den hall hall vault"
    );
    assert!(
        with_cat("at = 'hall'\nfollows = true")
            .send("north")
            .text()
            .starts_with("The cat follows you.\n")
    );
}

#[test]
fn nobody_moves_during_a_conversation_or_against_its_condition() {
    let mut game = with_cat("route = ['hall', 'den']\nmoves_if = 'fish is not held'");
    assert_eq!(
        trail(&mut game, "talk cat, 1, 1, take fish, drop fish"),
        "hall hall hall hall den"
    );
}

#[test]
fn a_wanderer_keeps_to_its_region_and_opens_no_door() {
    let mut game = with_cat("at = 'hall'\nwanders = 'house'");
    let waits = ["z"; 60].join(", ");
    let has = |trail: String| ["den", "loft", "vault", "yard"].map(|room| trail.contains(room));
    assert_eq!(has(trail(&mut game, &waits)), [true, true, false, false]);
    game.send("open gate");
    assert_eq!(has(trail(&mut game, &waits)), [true, true, true, false]);
}

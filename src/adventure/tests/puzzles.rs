//! Doors, containers, darkness, clothes and characters.

use super::*;

fn with_gate(more: &str) -> Rigged {
    let toml = two_rooms(&format!(
        "[doors.gate]\nlocked = true\nkey = 'key'\n[items]\nkey.at = 'hall'\nspoon.at = 'player'\n{more}"
    ));
    Rigged::start(
        &toml.replace("north = 'den'", "north = { to = 'den', door = 'gate' }"),
        &[],
    )
}

#[test]
fn a_locked_door_opens_on_the_way_only_with_its_key() {
    let mut game = with_gate("");
    assert_eq!(game.play("north", &[]), "The gate is locked.\n");
    assert_eq!(
        game.play("unlock gate with spoon", &[]),
        "The spoon does not fit.\n"
    );
    game.play("take key", &[]);
    assert!(
        game.play("north", &[])
            .starts_with("You unlock the gate with the key.\nYou open the gate.\n\nA den.")
    );
    assert_eq!(game.game.progress.state.hero.turns, 4);
    game.play("south", &[]);
    assert_eq!(
        game.play("lock gate", &[]),
        "You close the gate.\nYou lock the gate with the key.\n"
    );
}

#[test]
fn a_step_on_the_way_obeys_the_rules_that_name_it() {
    let mut game = with_gate(
        "[rules]
        rust = { instead = 'open gate', say = 'Rusted.', once = true }
        click = { after = 'unlock gate with key', do = ['score += 1'] }
        any = { after = '*', do = ['score += 10'] }",
    );
    game.play("take key", &[]);
    assert_eq!(game.play("north", &[]), "Rusted.\n");
    game.play("north", &[]);
    assert_eq!((game.game.room(), game.game.score()), ("den", 21));
}

#[test]
fn a_hidden_exit_is_listed_and_passable_only_while_it_holds() {
    let exit = "north = { to = 'den', if = 'turns > 1', else = 'Not yet.', hidden = true, say = 'Creak.', do = ['score += 3'] }";
    let mut game = Rigged::start(&two_rooms("").replace("north = 'den'", exit), &[]);
    assert!(!game.play("look", &[]).contains("north"));
    assert_eq!(game.play("north", &[]), "Not yet.\n");
    assert!(game.play("look", &[]).contains("- north"));
    assert!(game.play("north", &[]).starts_with("Creak.\n"));
    assert_eq!((game.game.room(), game.game.score()), ("den", 3));
}

const BOXES: &str = "[items]
    chest = { at = 'hall', container = true, open = false, weight = 6 }
    purse = { at = 'chest', container = true, weight = 1 }
    gem = { at = 'purse', weight = 4, value = 9 }\n";

#[test]
fn a_container_hides_and_weighs_what_is_in_it() {
    let mut game = start(BOXES);
    assert_eq!(game.game.here(), ["chest"]);
    assert!(game.play("take chest", &[]).contains("too heavy"));
    game.play("open chest", &[]);
    assert_eq!(game.game.here(), ["chest", "purse", "gem"]);
    game.play("take purse", &[]);
    assert_eq!(
        (game.game.score(), game.game.view().state.capacity_left()),
        (9, 5)
    );
    assert_eq!(
        game.play("close purse", &[]),
        "You cannot close the purse.\n"
    );
}

#[test]
fn nothing_goes_inside_itself() {
    let mut game = start(&BOXES.replace("at = 'hall'", "at = 'player'"));
    game.play("open chest", &[]);
    for command in ["put chest in purse", "put purse in purse"] {
        assert_eq!(game.play(command, &[]), "Nothing can go inside itself.\n");
    }
}

#[test]
fn darkness_yields_only_to_a_light_in_sight() {
    let things = "[items]\ncoin.at = 'den'\nlamp = { at = 'player', light = true }\nbox = { at = 'player', container = true, open = true }";
    let mut game = Rigged::start(
        &two_rooms(things).replace("'A den.'", "'A den.'\ndark = true"),
        &[],
    );
    game.play("put lamp in box", &[]);
    assert!(game.play("north", &[]).contains("A den."));
    assert!(game.play("close box", &[]).contains("Darkness"));
    assert_eq!(game.play("look", &[]), "It is too dark to see anything.\n");
    assert!(game.game.here().is_empty() && !game.game.send("take coin").is_understood());
    assert!(game.play("open box", &[]).contains("A den."));
}

#[test]
fn darkness_that_depends_on_itself_is_settled() {
    let rooms = String::from_iter((0..200).map(|number| {
        format!("[rooms.r{number}]\ndescription = 'Lit.'\ndark = 'r{next} is dark or r{next} is dark'\n", next = (number + 1) % 200)
    }));
    assert_eq!(
        Rigged::start(&format!("start = 'r0'\n{rooms}"), &[150, 150]).text,
        "Your bag is empty.\n\nLit.\n"
    );
}

#[test]
fn worn_things_come_off_by_themselves_unless_a_rule_forbids() {
    let ring = "[items.ring]\nat = 'player'\nwearable = true\nworn = true\n";
    assert!(
        start(ring)
            .play("drop ring", &[])
            .starts_with("You take off the ring.\nYou drop the ring.\n")
    );
    let mut cursed = start(&format!(
        "{ring}[rules.curse]\ninstead = 'unwear ring'\nsay = 'It clings.'"
    ));
    assert_eq!(cursed.play("drop ring", &[]), "It clings.\n");
    assert_eq!(cursed.game.bag(), ["ring"]);
}

#[test]
fn a_healing_item_is_used_up() {
    let mut game = start("[items.salve]\nat = 'player'\nheals = 30");
    game.game.progress.state.hero.health = 60;
    game.play("use salve", &[]);
    assert_eq!((game.game.health(), game.game.bag()), (90, vec![]));
}

#[test]
fn a_character_answers_open_topics_and_takes_only_an_awaited_gift() {
    let mut game = start("[items]\ncoin.at = 'player'\nboot.at = 'player'\nkey.at = 'scribe'
        [characters.scribe]
        at = 'hall'
        topics.key = { say = 'It is yours.', if = 'coin in scribe', do = ['move key to player'], once = true }
        [rules.paid]\nafter = 'give coin to scribe'\nsay = 'Thanks.'");
    assert!(
        game.play("ask scribe about key", &[])
            .contains("nothing to say")
    );
    assert!(
        game.play("give boot to scribe", &[])
            .contains("does not want")
    );
    assert!(game.play("give scribe coin", &[]).ends_with("Thanks.\n"));
    assert!(game.play("talk to scribe", &[]).contains("- key"));
    assert_eq!(game.play("ask scribe about key", &[]), "It is yours.\n");
    assert!(
        game.play("ask scribe about key", &[])
            .contains("nothing to say")
    );
    assert_eq!(game.game.bag(), ["boot", "key"]);
}

#[test]
fn a_new_verb_has_its_default_until_a_rule_takes_over() {
    let mut game = start("[items]\nlever.at = 'hall'\nrope.at = 'hall'\n[verbs.pull]\ndefault = 'It holds.'\n[verbs.hum]
        [rules.clunk]\ninstead = 'pull lever'\nsay = 'Clunk goes the {noun}.'");
    let replies =
        ["pull rope", "pull lever", "hum"].map(|command| game.play(command, &[]).to_owned());
    assert_eq!(
        replies,
        [
            "It holds.\n",
            "Clunk goes the lever.\n",
            "Nothing happens.\n"
        ]
    );
}

#[test]
fn play_nests_things_no_deeper_than_a_world_file_may() {
    // `box0` lies in the hall, and so `box63` lies 63 deep.
    let inner = |at: usize| format!("box{} = {{ container = true, at = 'box{at}' }}\n", at + 1);
    let mut game = start(&format!(
        "[rules.stuffing]\ninstead = 'wait'\ndo = ['move purse to box63']
        [items]\nbox0 = {{ container = true, at = 'hall' }}
        purse = {{ container = true, at = 'player' }}\ncoin.at = 'purse'\n{}",
        String::from_iter((0..63).map(inner))
    ));
    assert!(game.play("put purse in box63", &[]).contains("64 deep"));
    game.play("wait", &[]);
    assert_eq!(game.game.bag(), ["purse", "coin"]);
    assert!(game.play("put purse in box62", &[]).contains("You put"));
    game.play("take coin", &[]);
    assert!(game.play("put coin in box63", &[]).contains("You put"));
}

#[test]
fn a_star_lists_things_only_where_its_rule_could_change_something() {
    let listed = |rule: &str| {
        let things = "[items]\nsky = { scenery = true, at = 'hall' }\ncoin.at = 'player'";
        let game = start(&format!("{things}\n[rules.only]\nsay = 'No.'\n{rule}")).game;
        let commands = game
            .actions()
            .into_iter()
            .filter_map(|action| game.command(action));
        Vec::from_iter(
            commands.filter(|command| command.contains("sky") && command != "examine sky"),
        )
    };
    let scoring = "instead = 'drop'\ndo = ['score += 1']";
    assert_eq!(listed(scoring), ["drop sky"]);
    assert_eq!(
        listed(&format!("{scoring}\nif = 'noun in hall'")),
        ["drop sky"]
    );
    assert_eq!(
        listed(&format!("{scoring}\nif = 'noun in player'")),
        [""; 0]
    );
    assert_eq!(listed(&format!("{scoring}\nif = 'player in den'")), [""; 0]);
    assert_eq!(listed("instead = ['drop', 'put']"), [""; 0]);
    assert_eq!(listed("instead = 'put * in sky'"), ["put coin in sky"]);
    assert_eq!(
        listed("instead = 'take sky'\nif = 'player in den'"),
        ["take sky"]
    );
}

#[test]
fn a_player_with_no_name_is_still_called_something() {
    let greeting = "[rules.greeting]\ninstead = 'wait'\nsay = 'Hello, {player}.'";
    assert_eq!(start(greeting).play("wait", &[]), "Hello, stranger.\n");
    let circular = format!("{greeting}\n[messages]\nunnamed_player = 'dear {{player}}'");
    assert_eq!(start(&circular).play("wait", &[]), "Hello, dear ?.\n");
}

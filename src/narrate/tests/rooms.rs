use super::*;

const STORE: &str = r#"
    [rooms.hall]
    name = { en = "Store", cs = "Sklad" }
    description = { en = "Dust.", cs = "Prach." }
    exits.north = { to = "cellar", door = "gates" }
    exits.down = "cellar"
    [rooms.cellar]
    description = "..."
    [doors]
    gates = { name = { en = "gates", cs = "dveře" }, locked = true, key = "key" }
    [items]
    crate = { name = { en = "crate", cs = "bedna" }, surface = true, at = "hall" }
    lamp = { name = { en = "lamp", cs = "lampa" }, at = "hall" }
    coin1 = { name = { en = "coin", cs = "mince" }, at = "hall" }
    coin2 = { name = { en = "coin", cs = "mince" }, at = "hall" }
    coin3 = { name = { en = "coin", cs = "mince" }, at = "hall" }
    key = { name = { en = "rusty key", cs = "rezavý klíč" }, at = "crate" }
    pail = { name = { en = "pail", cs = "vědro" }, container = true, scenery = true, at = "hall" }
    cloak = { name = { en = "cloak", cs = "plášť" }, wearable = true, worn = true, at = "player" }
    [characters]
    marta = { name = "Marta", pronoun = "she", at = "hall", topics.lamp.say = "!", topics.gates.say = "!" }
    dog = { name = { en = "old dog", cs = "starý pes" }, pronoun = "he", at = "hall" }
"#;

#[test]
fn an_english_room_reads_as_prose() {
    let mut game = game("en", STORE);
    let room = "Store\nDust.\n\n\
        You can see a lamp, three coins and a crate, on which is a rusty key.\n\
        Marta and an old dog are here.\n\
        You can go north or down. The gates leading north are closed.\n";
    assert_eq!(game.restart(0).text(), room);
    let script = "
        > open gates
        The gates are locked.
        > x gates
        You see nothing special about the gates.
        They are closed.
        > take key and lamp
        You take the rusty key.
        You take the lamp.
        > put lamp and key in pail
        You put the lamp in the pail.
        You put the rusty key in the pail.
        > x pail
        You see nothing special about the pail.
        In the pail are a lamp and a rusty key.
        > talk to her
        You could ask Marta about the lamp or the gates.
        > talk to him
        The old dog has nothing to tell you just now.
        > take crate
        You take the crate.
        > i
        You are carrying a crate. You are wearing a cloak.";
    play(&mut game, script);
}

#[test]
fn a_czech_room_reads_as_prose() {
    let script = "
        > r
        Sklad
        Prach.

        Vidíš tu lampu, tři mince a bednu, na které je rezavý klíč.
        Je tu Marta a starý pes.
        Můžeš jít na sever nebo dolů. Dveře vedoucí na sever jsou zavřené.
        > otevři dveře
        Dveře jsou zamčené.
        > vezmi klíč
        Bereš rezavý klíč.
        > otevři dveře
        Odemykáš dveře rezavým klíčem.
        Otevíráš dveře.
        > vlož klíč do vědra
        Dáváš rezavý klíč do vědra.
        > p vědro
        Na vědru nevidíš nic zvláštního.
        Ve vědru je rezavý klíč.
        > promluv s Martou
        Můžeš se Marty zeptat na lampu nebo na dveře.
        > vezmi psa
        Starého psa vzít nemůžeš.
        > vezmi dvě mince
        Bereš minci.
        Bereš minci.
        > i
        Neseš dvě mince. Na sobě máš plášť.";
    play(&mut game("cs", STORE), script);
}

#[test]
fn the_list_style_has_the_layout_of_format_1() {
    let list = format!("style = 'list'\n{STORE}");
    let old = source(STORE).replace("format = 2", "");
    let old = old
        .replace("pronoun = \"she\",", "")
        .replace("pronoun = \"he\",", "");
    for language in ["en", "cs"] {
        let (mut new, mut old) = (game(language, &list), testing::game(&old, 0));
        old.set_language(language);
        assert_eq!(new.restart(0).text(), old.restart(0).text());
        for command in ["take lamp", "i", "drop lamp"] {
            assert_eq!(new.send(command).text(), old.send(command).text());
        }
    }
    play(
        &mut game("cs", &list),
        "> otevři dveře\nDveře jsou zamčené.",
    );
    play(
        &mut testing::game(&old, 0),
        "> open gates\nThe gates is locked.",
    );
}

#[test]
fn exits_can_go_untold() {
    let mut game = game("en", &format!("show_exits = false\n{STORE}"));
    assert!(
        game.send("look")
            .text()
            .ends_with("here.\nThe gates are closed.\n")
    );
    assert!(
        game.send("exits")
            .text()
            .starts_with("You can go north or down.")
    );
    let mut game = super::game(
        "en",
        &format!("show_exits = false\nstyle = 'list'\n{STORE}"),
    );
    assert!(!game.send("look").text().contains("north"));
}

#[test]
fn a_named_exit_fits_the_sentence() {
    let toml = r#"
        [rooms.hall]
        description = "."
        exits.a = { to = "cellar", name = { en = "left", cs = "doleva" } }
        exits.b = { to = "cellar", name = { en = "through the arch", cs = "do věže" } }
        exits.c = { to = "cellar", name = { en = "cellar", cs = "sklep" } }
        exits.d = { to = "cellar", name = { en = "ladder", cs = "chodba" } }
        [rooms.cellar]
        name = { en = "Cellar", cs = "Sklep" }
        description = "."
    "#;
    let english = "> l\n.\n\nYou can go left, through the arch, to the cellar or by the ladder.";
    play(&mut game("en", toml), english);
    let czech = "> r\n.\n\nMůžeš jít doleva, do věže, ke sklepu nebo chodbou.";
    play(&mut game("cs", toml), czech);
}

#[test]
fn after_all_each_reply_names_its_thing() {
    let toml = "items.coal.at = 'hall'\nitems.lamp.at = 'hall'\n\
        rules.hot = { instead = 'take coal', say = 'Too hot.' }";
    let script = "> take coal\nToo hot.\n> take all\nCoal: Too hot.\nYou take the lamp.";
    play(&mut game("en", toml), script);
}

#[test]
fn an_exit_with_no_room_only_refuses() {
    let toml = "[rooms.hall]\ndescription = 'A hall.'\nexits.north.else = 'Only snow.'";
    let mut game = game("en", toml);
    play(&mut game, "> n\nOnly snow.\n> l\nA hall.");
    assert!(!game.actions().iter().any(|it| it.direction().is_some()));
    assert!(error(&source(toml).replace("format = 2", "")).contains("needs-format"));
    assert!(
        error(&source(&format!("{toml}\nexits.north.if = 'turns > 1'"))).contains("has no `to`")
    );
}

#[test]
fn an_initial_stands_in_for_the_listing_until_the_thing_moves() {
    let toml = "items.desk = { surface = true, fixed = true, at = 'hall' }\n\
        items.pen = { initial = 'A pen has rolled to the edge.', at = 'desk' }\n\
        items.ink = { at = 'desk' , article = 'some' }\n\
        characters.cat = { initial = 'A cat stares.', at = 'hall' }";
    let mut game = game("en", toml);
    let untouched = "> l\nA hall.\n\nA pen has rolled to the edge.\n\nA cat stares.\n\n\
        You can see a desk, on which is some ink.";
    let touched =
        "> l\nA hall.\n\nA cat stares.\n\nYou can see a desk, on which are a pen and some ink.";
    play(&mut game, untouched);
    game.send("take pen. put pen on desk");
    play(&mut game, touched);
    let mut restored = super::game("en", toml);
    restored.restore(&game.save()).unwrap();
    play(&mut restored, touched);
    game.send("undo. undo. undo");
    play(&mut game, untouched);
}

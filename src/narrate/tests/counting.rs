use super::*;

fn several(count: usize, id: &str, keys: &str) -> String {
    String::from_iter((1..=count).map(|n| format!("items.{id}{n} = {{ at = 'hall', {keys} }}\n")))
}

fn coins(count: usize) -> String {
    several(count, "coin", "name = { en = 'coin', cs = 'zlatá mince' }")
}

#[test]
fn a_number_takes_so_many_and_a_turn_for_each() {
    let mut game = game("en", &coins(6));
    let script = "
        > take 2 coins
        You take the coin.
        You take the coin.
        > take another coin
        You take the coin.
        > take four coins
        There are not that many.
        > take 99999999999999999999999 coins
        There are not that many.
        > take one more
        You take the coin.
        > drop three of the coins
        You drop the coin.
        You drop the coin.
        You drop the coin.
        > l
        A hall.

        You can see five coins.";
    play(&mut game, script);
    assert_eq!((game.bag().len(), game.view().state.hero.turns), (1, 8));
}

#[test]
fn czech_counts_from_five_in_the_genitive() {
    let toml = coins(6) + "items.box = { name = 'miska', container = true, at = 'player' }";
    let mut game = game("cs", &toml);
    play(&mut game, "> r\nA hall.\n\nVidíš tu šest zlatých mincí.");
    game.send("vezmi 5 mincí. dej dvě mince do misky");
    play(
        &mut game,
        "> i\nNeseš tři zlaté mince a misku. V misce jsou dvě zlaté mince.",
    );
    game.send("vezmi další minci. polož vše kromě misky. vezmi všechny mince");
    assert_eq!(game.bag().len(), 7);
}

#[test]
fn an_irregular_plural_is_listed_and_typed() {
    let toml = several(2, "m", "name = 'toy mouse'")
        + &several(13, "d", "name = 'die', forms.plural = 'dice'");
    let mut game = game("en", &toml);
    play(
        &mut game,
        "> l\nA hall.\n\nYou can see two toy mice and 13 dice.",
    );
    game.send("take mice. take 3 dice");
    play(
        &mut game,
        "> i\nYou are carrying two toy mice and three dice.",
    );
}

#[test]
fn things_that_differ_are_listed_apart_and_asked_about() {
    let toml = coins(2) + "items.odd = { name = 'coin', description = 'Bent.', at = 'hall' }";
    let mut game = game("en", &toml);
    play(
        &mut game,
        "> l\nA hall.\n\nYou can see two coins and a coin.",
    );
    assert!(game.send("take 2 coins").text().starts_with("Which"));
}

#[test]
fn a_property_sets_a_thing_apart() {
    let toml = coins(2)
        + "properties.lucky = false\n\
        rules.r = { after = 'wait', do = 'now coin1 is lucky' }";
    let mut game = game("en", &toml);
    play(
        &mut game,
        "> l\nA hall.\n\nYou can see two coins.\n> z\nTime passes.",
    );
    play(&mut game, "> l\nA hall.\n\nYou can see a coin and a coin.");
}

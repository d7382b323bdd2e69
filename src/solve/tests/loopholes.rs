//! Worlds that can be won only by a command that a search might think not worth trying.

use super::*;

/// A hall whose way out needs `done`. The first thing is the book.
fn case(rest: &str) -> Case {
    let world = crate::testing::world(&format!(
        "start = 'hall'
        variables.done = false
        verbs.bless = {{}}
        rooms.hall = {{ description = 'x', exits.out = {{ to = 'home', if = 'done' }} }}
        rooms.home = {{ description = 'x', ending = 'win' }}
        {rest}"
    ));
    Case::new(world, None)
}

#[test]
fn a_command_that_would_be_refused_wins_if_a_rule_waits_for_it() {
    let (carried, chest) = (
        "at = 'player'",
        "at = 'hall', container = true, open = false, fixed = true",
    );
    for (book, pattern, value) in [
        (carried, "close book", "true"),
        (carried, "lock book", "true"),
        (chest, "drop book", "true"),
        (carried, "bless book", "not noun in player"),
    ] {
        let case = case(&format!(
            "items.book = {{ {book} }}\nrules.a = {{ instead = '{pattern}', do = ['done = {value}'] }}"
        ));
        let walkthrough = case.solve(1_000_000).walkthrough;
        assert!(
            walkthrough.is_some_and(|script| case.wins(&script)),
            "{pattern}"
        );
    }
}

#[test]
fn an_odd_second_noun_gets_past_a_rule_for_the_usual_one() {
    let things = "items.book.at = 'altar'
        items.altar = { at = 'hall', surface = true, scenery = true }
        items.safe = { at = 'hall', container = true, fixed = true, locked = true, key = 'key' }
        items.key.at = 'player'
        rules.chain = { instead = ['drop key', 'put key in *'], say = 'x' }";
    for (usual, any) in [
        ("take book from altar", "take book"),
        ("unlock safe with key", "unlock safe"),
    ] {
        let wins = format!("instead = '{any}', do = ['done = true']");
        for rules in [
            format!("rules.a = {{ instead = '{usual}', say = 'x' }}\nrules.b = {{ {wins} }}"),
            format!("rules.b = {{ {wins}, except = '{usual}' }}"),
        ] {
            let case = case(&format!("{things}\n{rules}"));
            let walkthrough = case.solve(1_000_000).walkthrough;
            assert!(
                walkthrough.is_some_and(|script| case.wins(&script)),
                "{rules}"
            );
        }
    }
}

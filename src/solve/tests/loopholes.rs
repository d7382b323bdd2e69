//! Worlds that can be won only by a command that a search might think not worth trying.

use super::*;
use crate::solve::exhaustive::Thrift;
use crate::solve::moves::Move;
use crate::world::{Id, ThingId, Verb};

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
fn thrift_forgoes_no_command_that_a_rule_waits_for() {
    let (carried, chest) = (
        "at = 'player'",
        "at = 'hall', container = true, open = false, fixed = true",
    );
    for (book, verb, pattern, value) in [
        (carried, Verb::CLOSE, "close book", "true"),
        (carried, Verb::LOCK, "lock book", "true"),
        (chest, Verb::DROP, "drop book", "true"),
        (carried, Verb::DROP, "bless book", "not noun in player"),
    ] {
        let case = case(&format!(
            "items.book = {{ {book} }}\nrules.a = {{ instead = '{pattern}', do = ['done = {value}'] }}"
        ));
        let is_tried = case.ask(u32::MAX, |question| {
            let thrift = Thrift::of(&Puzzle::new(question).unwrap());
            thrift.is_none_or(|thrift| thrift.allows(Move::on(verb, ThingId::new(0))))
        });
        assert!(is_tried, "{pattern}");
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

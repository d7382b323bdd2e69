//! Conditions, effects, patterns and placeholders.

use super::*;
use crate::check::condition;
use crate::world::logic::*;
use crate::world::*;

/// Some ids are words of the language, to which they must not lose.
fn with_rule(rule: &str) -> String {
    let rest = "[variables]\na = false\nb = false\nc = false\nn = 0\nend = 0\nmove = false
        [regions]\nindoors = ['hall']
        [items.coin]\n[items.on]\nsurface = true\n[items.box]\ncontainer = true\nopen = false
        [monsters.rat]\nattack = 1\nvigilance = 1\nhealth = 1
        [characters.scribe]\ntopics.past.say = 'Long ago.'
        [verbs.turn]\n[rules.start]";
    format!(
        "allow = ['never-appears', 'unread-variable', 'unset-variable']\n{}\n{rule}",
        in_hall(&format!("exits.'secret way' = 'hall'\n{rest}"))
    )
}

fn variable(position: usize) -> VariableId {
    VariableId::new(position)
}

fn thing(position: usize) -> Option<Noun> {
    Some(Noun::Thing(ThingId::new(position)))
}

#[test]
fn operators_bind_as_brackets_would_have_them() {
    let world = adventure(&with_rule("after = 'turn'"));
    let parse = |text| condition(&world, text).unwrap();
    let [a, b, c] = [0, 1, 2].map(|position| Condition::Flag(variable(position)));
    assert_eq!(
        parse("a or not b and c"),
        Condition::Any([a, Condition::All([Condition::Not(b.into()), c].into())].into())
    );
    let same = [
        ("not coin in player and a", "(not (coin in player)) and a"),
        ("not n > 1", "not (n > 1)"),
        ("n - (score - 2) >= -1", "n - score + 2>=-1"),
        ("((n + 1)) < 3", "n+1<3"),
        ("a == true", "a"),
        ("false != a", "not not a"),
    ];
    for (one, other) in same {
        assert_eq!(parse(one), parse(other));
    }
}

#[test]
fn a_wrong_condition_is_marked_at_its_word() {
    let cases: [(&str, &[&str]); 17] = [
        (
            "here in indoors and box is open and noun is worn and chance 100",
            &[],
        ),
        ("foo and bar", &["unknown-id foo", "unknown-id bar"]),
        ("coin in hal", &["unknown-id hal"]),
        ("coin in n", &["wrong-sort n"]),
        ("coin is open", &["wrong-sort coin"]),
        ("rat is visited", &["wrong-sort rat"]),
        ("a > 1", &["wrong-sort a"]),
        ("n == true", &["wrong-sort true"]),
        ("n", &["bad-condition n"]),
        ("coin", &["bad-condition coin"]),
        ("n = 1", &["bad-condition ="]),
        ("a and", &["bad-condition and"]),
        ("(a or b", &["bad-condition ("]),
        ("a b", &["bad-condition b"]),
        ("box is shut", &["bad-condition shut"]),
        ("chance 101", &["out-of-range 101"]),
        (
            "n < 9223372036854775808",
            &["out-of-range 9223372036854775808"],
        ),
    ];
    for (text, expected) in cases {
        check(
            &with_rule(&format!("after = 'turn'\nif = '{text}'")),
            expected,
        );
    }
}

#[test]
fn a_condition_from_outside_gets_a_suggestion() {
    let error = condition(
        &adventure(&with_rule("after = 'turn'")),
        "a and coim in player",
    )
    .unwrap_err();
    let [diagnostic] = error.diagnostics() else {
        panic!("{error}")
    };
    assert_eq!(
        (diagnostic.column(), diagnostic.help()),
        (7, Some("did you mean `coin`?"))
    );
}

#[test]
fn effects_are_told_from_variables_of_the_same_name() {
    let world = adventure(&with_rule(
        "after = 'turn'\ndo = ['end -= n - 2', 'end win', 'move = not a', 'move coin to on', 'lock box']",
    ));
    let term = |negative, number| Term { negative, number };
    let expected = [
        Effect::Add(
            Counter::Variable(variable(4)),
            [
                term(true, Number::Variable(variable(3))),
                term(false, Number::Literal(2)),
            ]
            .into(),
        ),
        Effect::End(Ending::Win),
        Effect::SetFlag(
            variable(5),
            Condition::Not(Condition::Flag(variable(0)).into()),
        ),
        Effect::Move(
            Operand::Thing(ThingId::new(0)),
            Operand::Thing(ThingId::new(1)),
        ),
        Effect::Latch(Latching::Lock, Operand::Thing(ThingId::new(2))),
    ];
    assert_eq!(*world.rules[RuleId::new(0)].effects, expected);
}

#[test]
fn a_wrong_effect_is_marked_at_its_word() {
    let cases = [
        ("a += 1", "bad-effect +"),
        ("a = 1", "wrong-sort 1"),
        ("a = chance 5", "bad-effect chance"),
        ("n = true", "wrong-sort true"),
        ("turns += 1", "wrong-sort turns"),
        ("move coin to indoors", "wrong-sort indoors"),
        ("move player to box", "wrong-sort box"),
        ("move rat to player", "wrong-sort player"),
        ("move box to coin", "wrong-sort coin"),
        ("move coin hall", "bad-effect hall"),
        ("wake scribe", "wrong-sort scribe"),
        ("remove hall", "wrong-sort hall"),
        ("open box; n = 1", "bad-effect ;"),
        ("destroy coin", "bad-effect destroy"),
    ];
    for (text, expected) in cases {
        check(
            &with_rule(&format!("after = 'turn'\ndo = ['{text}']")),
            &[expected],
        );
    }
}

#[test]
fn patterns_lose_their_prepositions_and_put_the_receiver_last() {
    let action = |verb: &str, first, second| Pattern::Action {
        verb: Verb::built_in(verb),
        first,
        second,
    };
    let (coin, on, scribe) = (thing(0), thing(1), thing(4));
    let way = |direction| Some(Noun::Direction(direction));
    let cases = [
        ("*", Pattern::ANY_ACTION),
        ("* coin", action("*", coin, None)),
        ("read coin", action("examine", coin, None)),
        ("put coin on on", action("put", coin, on)),
        ("put * do coin", action("put", None, coin)),
        ("give scribe coin", action("give", coin, scribe)),
        ("give to scribe", action("give", None, scribe)),
        (
            "ask scribe about past",
            action("ask", scribe, Some(Noun::Subject(SubjectId::new(0)))),
        ),
        ("go in", action("go", way(Compass::In.direction()), None)),
        (
            "go na sever",
            action("go", way(Compass::North.direction()), None),
        ),
        (
            "go secret way",
            action("go", way(DirectionId::new(12)), None),
        ),
        ("turn", Pattern::Turn),
        (
            "turn coin",
            Pattern::Action {
                verb: Some(Verb::Own(OwnVerbId::new(0))),
                first: coin,
                second: None,
            },
        ),
        (
            "enter indoors",
            Pattern::Enter(Some(Area::Region(RegionId::new(0)))),
        ),
        ("defeat *", Pattern::Defeat(None)),
    ];
    for (text, expected) in cases {
        assert_eq!(
            *adventure(&with_rule(&format!("after = '{text}'"))).rules[RuleId::new(0)].patterns,
            [expected],
            "{text}"
        );
    }
}

#[test]
fn a_wrong_pattern_is_marked_at_its_word() {
    let cases = [
        ("pull coin", "unknown-id pull"),
        ("take coim", "unknown-id coim"),
        ("take hall", "wrong-sort hall"),
        ("go nroth", "unknown-id nroth"),
        ("north", "bad-pattern north"),
        ("look at coin", "bad-pattern coin"),
        ("put coin box rat", "bad-pattern rat"),
        ("enter coin", "wrong-sort coin"),
        ("defeat scribe", "wrong-sort scribe"),
        ("ask scribe about future", "unknown-id future"),
    ];
    for (text, expected) in cases {
        check(&with_rule(&format!("after = '{text}'")), &[expected]);
    }
}

#[test]
fn braces_hold_a_value_unless_they_are_doubled() {
    let say = |text: &str| {
        adventure(&with_rule(&format!("after = 'turn'\nsay = '{text}'"))).rules[RuleId::new(0)]
            .say
            .clone()
    };
    assert_eq!(say("{{n}} }"), Text::Plain("{n} }".into()));
    let pieces = [
        Piece::Literal("{".into()),
        Piece::Number(Number::Variable(variable(3))),
        Piece::Literal("} ".into()),
        Piece::PlayerName,
    ];
    assert_eq!(say("{{{ n }}} {player}"), Text::Template(pieces.into()));
    check(
        &with_rule("after = 'turn'\nsay = \"č\\t{coin} \\\"{m} {n + 1}\""),
        &["needs-format coin", "unknown-id m", "needs-format n"],
    );
    check(
        &in_hall("[messages]\ntake_item = '{the thing}, {score}, {thign}'"),
        &["bad-placeholder thign"],
    );
}

//! An editor's questions, on files in memory. `‸` marks the cursor, which is in the last file.

use super::*;
use crate::api::{Game, World};
use crate::dice::Dice;

const PARTS: &str = "format = 2\nstart = 'hall'\nlanguages = ['en', 'cs']\ninclude = 'p.*'\n\
    variables = { lit = false, n = 0 }\nproperties.wet = false\nendings.rich = {}\nregions.house = ['hall']\n\
    rooms.hall.description = 'x'\nitems.coin = {}\nitems.box.container = true\ncharacters.cat.topics.milk = {}\n";

struct Marked {
    analysis: Analysis,
    file: String,
    place: (usize, usize),
}

fn analysis(files: &BTreeMap<String, String>, main: &str) -> Analysis {
    Analysis::new(main, files.clone())
}

fn marked(files: &[(&str, &str)]) -> Marked {
    let (file, text) = files[files.len() - 1];
    let before = Vec::from_iter(text.split('‸').next().unwrap().split('\n'));
    let texts = files
        .iter()
        .map(|(name, text)| (name.to_string(), text.replace('‸', "")));
    Marked {
        analysis: analysis(&texts.collect(), files[0].0),
        file: file.to_owned(),
        place: (before.len(), before[before.len() - 1].chars().count() + 1),
    }
}

/// In an included file, which is RON if it starts so.
fn in_part(text: &str) -> Marked {
    let name = if text.starts_with(['(', '#']) {
        "p.ron"
    } else {
        "p.toml"
    };
    marked(&[("w.toml", PARTS), (name, text)])
}

impl Marked {
    fn cursor(&self) -> Cursor<'_> {
        let (file, (line, column)) = (&self.file, self.place);
        Cursor { file, line, column }
    }

    fn offers(&self) -> Vec<String> {
        let items = self.analysis.completions(self.cursor()).items;
        items.into_iter().map(|item| item.text).collect()
    }

    /// The cursor's file afterwards.
    fn renamed(&self, new: &str) -> Result<String, String> {
        let renaming = self.analysis.rename(self.cursor(), new)?;
        Ok(self
            .analysis
            .edited(&renaming.edits)
            .remove(&self.file)
            .unwrap())
    }
}

#[test]
fn a_place_is_offered_what_fits_it_and_not_the_rest() {
    // The text, some of what is offered, and some of what is not.
    let cases = [
        (
            "[rooms.a]\nname = 'x'\n‸",
            "description = |exits",
            "name = |at = ",
        ),
        ("[rooms.a]\ndesc‸ = 'x'", "description", "description = "),
        ("[it‸", "items|rooms", "format|start"),
        ("[rooms.a]\n[rooms.‸]", "a", "description"),
        ("[rooms.a.‸]", "exits|features", "dark"),
        ("[rooms.a]\nexits.up = 'a'\nexits.‸", "down = ", "up = "),
        (
            "[rooms.a]\nexits = { up = { to = 'a', ‸ } }",
            "door = |if = ",
            "to = |north = ",
        ),
        (
            "[rooms.b]\nwas = ['x'\n[items.a]\nhas = { ‸",
            "wet = ",
            "lit = ",
        ),
        ("[items.a]\nname = { ‸ }", "en = |cs = |cycle = ", "at = "),
        ("[characters.a.topics.‸]", "coin", "hall"),
        ("[messages]\nno_‸", "no_exit = ", "en = "),
        ("[rules.r]\ndo = [{ ‸ }]", "if = |say = ", "once = "),
        (
            "[[items.a.description]]\n‸",
            "if = |text = ",
            "en = |cycle = ",
        ),
        ("[[items.a.description]]\ntext.‸", "en = ", "if = "),
        ("[[rules.r.do]]\ndo = 'remove ‸'", "coin", "hall"),
        ("[[rules.r.do]]\n[[rules.r.do.say]]\n‸", "text = ", "do = "),
        ("[[rules.r.do]]\n[rules.r.do.say]\n‸", "en = ", "do = "),
        (
            "[items.a]\nat = ‸",
            "\"hall\"|\"box\"|\"player\"",
            "\"coin\"|\"lit\"",
        ),
        ("[items.a]\nat = [\"h‸", "hall", "lit"),
        ("[items.a]\npart_of = '‸'", "box|cat", "hall"),
        ("[items.a]\nhidden_by = '‸'", "box", "hall"),
        ("[items.a]\nvehicle = ‸", "true|\"house\"", "\"box\""),
        ("[items.a]\npushable = '‸'", "house", "true|box"),
        ("[items.a]\nfixed = ‸", "true|false", "\"hall\""),
        ("[items.a]\nallow = 'no-‸'", "no-effect", "unknown-id"),
        ("[rooms.a]\nending = '‸'", "win|rich", "hall"),
        ("[rules.r]\ninstead = '‸ coin'", "take|pull", "coin"),
        (
            "[rules.r]\ninstead = 'put ‸ in box'",
            "coin|wet",
            "hall|lit",
        ),
        ("[rules.r]\nafter = 'ask cat about ‸'", "milk|coin", "hall"),
        ("[rules.r]\nif = 'lit and ‸'", "lit|n|coin|second", "r|rich"),
        (
            "[rules.r]\nif = 'coin in ‸ or lit'",
            "house|box|player",
            "lit",
        ),
        ("[rules.r]\nif = 'box is not ‸'", "open|near|wet", "lit"),
        ("[rules.r]\ndo = ['n += 1', '‸']", "move|lit|score", "coin"),
        ("[rules.r]\ndo = 'move ‸ to hall'", "coin|player", "hall"),
        ("[rules.r]\ndo = 'now coin is ‸'", "wet|on", "open|fixed"),
        ("[rules.r]\ndo = 'end ‸'", "lose|rich", "hall"),
        (
            "[rules.r]\nsay = '''\nŽluť 😀\n{the ‸} falls'''",
            "coin|noun",
            "hall",
        ),
        ("[rules.r]\nsay = \"It is {‸", "lit|n", "hall"),
        (
            "(items: {\"a\": (\n  name: \"x\"\n  ‸\n)})",
            "at: |value: ",
            "name: ",
        ),
        (
            "#![enable(implicit_some)]\n(rooms: {a: Room(exits: Some({‸}))})",
            "\"north\": ",
            "to: ",
        ),
        ("(items: {\"a\": (at: ‸)})", "\"hall\"", "\"lit\""),
        ("(items: {\"a\": (at: Some(ha‸))})", "\"hall\"", "\"lit\""),
        (
            "(rules: {\"r\": (/* ) */ if: r#\"coin in ‸\"#)})",
            "hall",
            "lit",
        ),
        ("(rules: {\"r\": (\n  do: [\"remove c‸\n)})", "coin", "hall"),
        ("(verbs: {\"v\": (takes: [‸])})", "\"number\"", "\"hall\""),
    ];
    let mut wrong = Vec::new();
    for (text, wanted, unwanted) in cases {
        let offers = in_part(text).offers();
        let is_offered = |word| offers.iter().any(|offer| offer == word);
        let is_right = wanted.split('|').all(is_offered) && !unwanted.split('|').any(is_offered);
        wrong.extend((!is_right).then_some((text, offers)));
    }
    assert_eq!(wrong, []);
    for text in [
        "# co‸",
        "[rules.r]\nsay = 'The coin is ‸'",
        "[rules.r]\nsay = '{coin} is ‸'",
        "[rules.r]\nonce = true ‸",
        "[nonsense]\n‸",
    ] {
        assert_eq!(
            marked(&[("w.toml", PARTS), ("p.toml", text)]).offers(),
            [""; 0],
            "{text}"
        );
    }
    assert!(
        marked(&[("l.toml", "kind = 'ludo'\n‸")])
            .offers()
            .contains(&"length = ".into())
    );
    let files = [
        ("w.toml", ""),
        ("more/a b.ron", ""),
        ("more/x.png", ""),
        ("w.toml", "include = 'more/a‸'"),
    ];
    assert_eq!(marked(&files).offers(), ["a b.ron"]);
}

#[test]
fn a_completion_replaces_the_whole_word() {
    let marked = in_part("[rules.r]\nif = '😀 in ha‸l or lit'");
    assert_eq!(marked.analysis.completions(marked.cursor()).columns, 12..15);
}

#[test]
fn hovering_tells_of_ids_keys_and_the_engines_words() {
    for (text, word, meaning) in [
        ("[rules.r]\nif = 'li‸t'", "lit", "a true/false variable"),
        (
            "[rules.r]\nif = 'coin in he‸re'",
            "here",
            "the player's room",
        ),
        (
            "[rules.r]\ninstead = '‸pull coin'",
            "pull",
            "a verb of the standard library",
        ),
        (
            "[rules.r]\non‸ce = true",
            "once",
            "Whether this happens at most once",
        ),
        ("[[rules.r.do]]\ns‸ay = 'x'", "say", ""),
        (
            "(items: {a: (wei‸ght: 1)})",
            "weight",
            "How much of the bag's",
        ),
        (
            "[messages]\nno_exit‸ = ''",
            "no_exit",
            "the message that otherwise reads",
        ),
    ] {
        let marked = in_part(text);
        let hover = marked.analysis.hover(marked.cursor()).expect(text);
        assert!(
            hover.word == word && hover.meaning.starts_with(meaning),
            "{hover:?}"
        );
    }
    let marked = in_part("[items.hat]\n# Red.\nvalue = 1\n\n[rules.r]\nafter = 'take h‸at'");
    let (at, excerpt) = marked
        .analysis
        .hover(marked.cursor())
        .unwrap()
        .definition
        .unwrap();
    assert_eq!(
        (&*at.to_string(), &*excerpt),
        ("p.toml:1:8", "[items.hat]\n# Red.\nvalue = 1")
    );
}

#[test]
fn renaming_adds_was_and_the_old_name_however_the_entry_is_written() {
    let cases = [
        (
            "[items.‸a] # A.\nat = 'hall'",
            "b",
            "[items.b] # A.\nname = \"a\"\nwas = [\"a\"]\nat = 'hall'",
        ),
        (
            "items.‸a = { name = 'A' }",
            "klíč",
            "items.\"klíč\" = { was = [\"a\"], name = 'A' }",
        ),
        (
            "items.'‸a' = { }",
            "klíč",
            "items.'klíč' = {name = \"a\", was = [\"a\"] }",
        ),
        (
            "[items]\n  ‸a.name = 'A'\n  a.value = 1",
            "b",
            "[items]\n  b.was = [\"a\"]\n  b.name = 'A'\n  b.value = 1",
        ),
        (
            "items = { ‸a.name = 'A' }",
            "č",
            "items = { \"č\".was = [\"a\"], \"č\".name = 'A' }",
        ),
        (
            "[items.‸a.name]\nen = 'A'\ncs = 'A'",
            "b",
            "[items.b]\nwas = [\"a\"]\n\n[items.b.name]\nen = 'A'\ncs = 'A'",
        ),
        (
            "items.‸a = { name = 'A', was = 'z' }",
            "b",
            "items.b = { name = 'A', was = ['z', \"a\"] }",
        ),
        (
            "items.‸a = { name = 'A', was = ['b', 'z'] }",
            "b",
            "items.b = { name = 'A', was = [\"a\", 'z'] }",
        ),
        (
            "rooms.‸a.description = '{lit}'",
            "b",
            "rooms.b.label = \"a\"\nrooms.b.was = [\"a\"]\nrooms.b.description = '{lit}'",
        ),
        (
            "variables.‸a = -3 # A.",
            "b",
            "variables.b = { start = -3, was = [\"a\"] } # A.",
        ),
        (
            "regions.‸a = 'hall'\nitems.c = { vehicle = 'a', pushable = 'a' }",
            "b",
            "regions.b = 'hall'\nitems.c = { vehicle = 'b', pushable = 'b' }",
        ),
        (
            "items = { c.part_of = '‸a', d.hidden_by = 'a', a = { name = 'A' } }",
            "b",
            "items = { c.part_of = 'b', d.hidden_by = 'b', b = { was = [\"a\"], name = 'A' } }",
        ),
        (
            "(variables: {‸a: true})",
            "b",
            "(variables: {b: (start: true, was: [\"a\"])})",
        ),
        (
            "(items: {\"‸a\": (\n    container: true,\n), c: (at: a)})",
            "2nd",
            "(items: {\"2nd\": (\n    name: \"a\",\n    was: [\"a\"],\n    container: true,\n), c: (at: \"2nd\")})",
        ),
    ];
    for (text, new, expected) in cases {
        assert_eq!(in_part(text).renamed(new).as_deref(), Ok(expected));
    }
}

#[test]
fn a_name_that_will_not_do_is_refused_with_the_reason() {
    let hat = "items.‸hat = {}\nrules.r = { after = 'put hat box', if = 'second is box' }";
    let verb = "verbs.‸frob = {}";
    for (text, new, reason) in [
        (hat, "hall", "taken by the room at w.toml:9"),
        (hat, "milk", "taken by the topic"),
        (hat, "a hat", "use letters"),
        (hat, "", "use letters"),
        (hat, "12", "digits alone"),
        (hat, "player", "engine's own"),
        (hat, "second", "mean something else"),
        (hat, &"h".repeat(2000), "limit"),
        ("endings.‸e = {}", "win", "will not do"),
        (verb, "take", "engine's own"),
        ("verbs.‸pull.words = 'yank'", "frob", "no name"),
        (
            "rooms.a = { description = 'x', exits.‸hole = 'a' }",
            "up",
            "engine's own",
        ),
        ("items.a.val‸ue = 1", "b", "no name"),
    ] {
        let refusal = in_part(text).renamed(new).expect_err(new);
        assert!(refusal.contains(reason), "{new}: {refusal}");
    }
}

#[test]
fn format_1_gets_no_was_that_it_would_refuse() {
    let marked = marked(&[(
        "w.toml",
        "start = 'a'\nvariables.‸n = 1\nrooms.a.description = '{n}'",
    )]);
    let renaming = marked.analysis.rename(marked.cursor(), "m").unwrap();
    assert!(renaming.edits.len() == 2 && renaming.warning.unwrap().contains("afresh"));
}

/// Every so-manyth id is renamed, one after the other, in the middle of a game.
#[test]
fn a_save_and_the_story_survive_renaming() {
    let lighthouse = include_str!("../../../tests/transcripts/lighthouse/win-en.transcript");
    let orchard = include_str!("../../../tests/transcripts/orchard/win-en.transcript");
    for (name, transcript, every) in [("lighthouse", lighthouse, 29), ("orchard", orchard, 1)] {
        let world = World::bundled(name).unwrap();
        let crate::api::Files { main, mut texts } = crate::api::Files::of(&world);
        let original = analysis(&texts, &main);
        let ids = original
            .index()
            .symbols
            .iter()
            .filter(|symbol| symbol.is_id());
        for id in ids.step_by(every) {
            let now = analysis(&texts, &main);
            let mut symbols = now.index().symbols.iter();
            let at = &symbols
                .find(|it| it.name == id.name && it.is_id())
                .unwrap()
                .location;
            let (file, line, column) = (at.file(), at.line(), at.column());
            let renaming = now.rename(Cursor { file, line, column }, &format!("{}_ž", id.name));
            texts.extend(now.edited(&renaming.unwrap().edits));
        }
        let renamed = Source::new(&main, texts[&main].clone())
            .including(texts)
            .check()
            .unwrap();
        assert_eq!(renamed.warnings().len(), 0);
        let mut before = Game::new(&world, 1).unwrap();
        let commands = Vec::from_iter(transcript.lines().filter_map(|it| it.strip_prefix("> ")));
        commands[..commands.len() * 2 / 3]
            .iter()
            .for_each(|line| _ = before.send(line));
        let (save, mut after) = (before.save(), Game::new(&renamed, 2).unwrap());
        assert_eq!(
            after.restore(&save).unwrap().text(),
            before.restore(&save).unwrap().text()
        );
        assert!(after.progress.state == before.progress.state);
    }
}

#[test]
fn only_a_world_passes_for_one() {
    for (name, text, role) in [
        ("a.toml", "start = 'hall'", Role::Main),
        (
            "a.toml",
            "titel = 1\nstart = 5\n[rooms.a]\ndescription = 'unclosed",
            Role::Main,
        ),
        ("a.toml", "#:schema adventure.schema.json\n", Role::Main),
        ("a.ron", "(kind: tictactoe, cells: ", Role::Main),
        (
            "a.toml",
            "start = 'a'\n[room.a]\ndescription = 'x'",
            Role::Main,
        ),
        (
            "a.toml",
            "titel = 'x'\nstart = 'a'\ninclude = 'p.toml'",
            Role::Main,
        ),
        ("a.toml", "format = 2\nkind = 'tic-tac-toe'", Role::Main),
        ("a.toml", "kind = 'library'", Role::Other),
        (
            "a.toml",
            "title = 'Fair'\nstart = 'noon'\nend = 'dusk'",
            Role::Other,
        ),
        ("a.toml", "[rooms.a]\nexits.up = 'a'", Role::Rooms),
        (
            "Cargo.toml",
            include_str!("../../../Cargo.toml"),
            Role::Other,
        ),
        ("a.toml", "start = 'npm run serve'", Role::Other),
        ("a.toml", "start = 'now'\nend = 'later'", Role::Other),
        (
            "a.toml",
            "include = ['*.toml']\n[rules.x]\nlevel = 1",
            Role::Other,
        ),
        (
            "a.toml",
            "title = 'Hotel'\n[rooms.a]\nbeds = 2",
            Role::Other,
        ),
        ("a.ron", "[1, 2]", Role::Other),
        ("a.toml", "", Role::Other),
    ] {
        assert_eq!(Role::of(name, text), role, "{text}");
    }
}

#[test]
fn no_question_fails_in_a_damaged_file() {
    let samples = [
        (
            "w.toml",
            include_str!("../../../tests/frozen/world-2-rules.toml"),
        ),
        ("w.ron", include_str!("../../../tests/frozen/world-1.ron")),
    ];
    let scraps = [
        "\"", "'", "'''", "r#\"", "\\", "[", "]", "{", "}", "(", ")", "\n", ".", "=", ",", "#!",
        "/*", "😀", "č", "",
    ];
    let (mut renamed, mut offered) = (0, 0);
    for seed in crate::testing::chosen_worlds(0..150) {
        let mut dice = Dice::new(seed);
        let mut below = |limit: usize| dice.bits() as usize % limit;
        let (name, text) = samples[seed as usize % 2];
        let (mut text, mut at) = (text.to_owned(), 0);
        for _ in 0..1 + below(3) {
            at = text.floor_char_boundary(below(text.len()));
            let end = text.floor_char_boundary(at + [0, 1, 9, text.len()][below(7) / 2]);
            text.replace_range(at..end, scraps[below(scraps.len())]);
            text.push('\n');
        }
        text.insert(text.floor_char_boundary(at + below(4)), '‸');
        let marked = marked(&[(name, &text)]);
        let (analysis, cursor) = (&marked.analysis, marked.cursor());
        let found = analysis.completions(cursor);
        assert!(
            found.items.is_empty()
                || (found.columns.start..=found.columns.end).contains(&cursor.column)
        );
        offered += usize::from(!found.items.is_empty());
        _ = (analysis.hover(cursor), analysis.outline(name));
        let symbols = &analysis.index().symbols;
        if let Some(Symbol { location, .. }) = symbols.get(below(symbols.len() + 1)) {
            let (line, column) = (location.line(), location.column());
            let cursor = Cursor {
                line,
                column,
                ..cursor
            };
            assert!(analysis.hover(cursor).is_some());
            renamed += usize::from(analysis.rename(cursor, "nové").is_ok());
        }
    }
    assert!(renamed > 50 && offered > 20, "{renamed} {offered}");
}

#[test]
fn a_name_with_a_capital_in_braces_is_renamed_too() {
    let marked =
        in_part("items.hat = { name = 'H', description = '{H‸at} {Hat:is/are} {The hat}' }");
    let expected = "items.\"čapka\" = { was = [\"hat\"], name = 'H', description = '{Čapka} {Čapka:is/are} {The čapka}' }";
    assert_eq!(marked.renamed("čapka").as_deref(), Ok(expected));
}

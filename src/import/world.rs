//! A game as the tables of a world file.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::database::*;
use super::ids::Ids;
use super::rules::{Keys, Response, flag, saved_room};
use super::words::Words;
use super::{Draft, ImportedEnding};

const GAME_OVER: &str = "The game is now over.";
/// The ids that the rules are written with, and which no name of the game may take.
const OWN_IDS: [&str; 11] = [
    "counter",
    "spare",
    "spare_room",
    "light_left",
    "treasure",
    "elsewhere",
    "treasures_stored",
    "broken_neck",
    "too_much",
    "not_yet",
    "stuck_fast",
];

/// What the world calls each part of the game.
pub(super) struct Names<'g> {
    pub(super) game: &'g Database,
    pub(super) rooms: Vec<String>,
    pub(super) items: Vec<String>,
    /// For each item, the noun by which it is picked up.
    nouns: Vec<Option<usize>>,
    pub(super) can_be_held: Vec<bool>,
    pub(super) shows_counter: bool,
    words: Words,
}

struct Writer<'g> {
    names: &'g Names<'g>,
    game: &'g Database,
    wins: &'g [usize],
    ids: Ids,
    draft: Draft,
}

pub(super) fn draft(game: &Database, wins: &[usize]) -> Draft {
    let mut ids = Ids::default();
    let numbered = (0..64).flat_map(|it| [flag(it), format!("counter_{it}"), saved_room(Some(it))]);
    for id in numbered
        .chain([saved_room(None)])
        .chain(OWN_IDS.map(String::from))
    {
        ids.unique(&id);
    }
    let names = Names::of(game, &mut ids);
    let scores = names.has_treasures() && game.steps().any(|step| step == Step::Score);
    let draft = Draft {
        keys: Keys::new(),
        comments: Default::default(),
        endings: Vec::new(),
        treasures: scores.then_some(game.treasures),
    };
    let mut writer = Writer {
        names: &names,
        game,
        wins,
        ids,
        draft,
    };
    writer.head();
    writer.vocabulary();
    writer.variables();
    writer.rooms();
    writer.items();
    writer.commands();
    writer.each_turn();
    writer.draft
}

/// The game's text, so written that none of it is taken for a placeholder or for emphasis.
pub(super) fn literal(text: &str) -> String {
    let text = text.replace('{', "{{").replace('}', "}}");
    text.replace('*', "\\*")
}

impl<'g> Names<'g> {
    fn of(game: &'g Database, ids: &mut Ids) -> Names<'g> {
        let words = Words::of(game);
        let items = Vec::from_iter(game.items.iter().map(|it| ids.after(&it.name, "item")));
        let mut rooms = vec![ids.unique("nowhere")];
        rooms.extend(game.rooms[1..].iter().map(|it| ids.after(&it.text, "room")));
        let nouns = (game.items.iter())
            .map(|item| words.noun_like(item.word.as_ref().filter(|_| !item.is_blank())?));
        let nouns = Vec::from_iter(nouns);
        let is_held =
            |(item, noun): (&ItemEntry, &Option<_>)| noun.is_some() || item.start == Place::Carried;
        let mut can_be_held = Vec::from_iter(game.items.iter().zip(&nouns).map(is_held));
        for step in game.steps() {
            match step {
                Step::Get(item) | Step::Put(item, Place::Carried) => can_be_held[item] = true,
                Step::RefillLamp => can_be_held[LAMP] = true,
                _ => {}
            }
        }
        let mut has_spread = true;
        while std::mem::take(&mut has_spread) {
            for step in game.steps() {
                if let Step::Swap(one, other) | Step::PutWith(one, other) = step
                    && can_be_held[one] != can_be_held[other]
                {
                    (can_be_held[one], can_be_held[other], has_spread) = (true, true, true);
                }
            }
        }
        let shows_counter = game.steps().any(|step| step == Step::SayCounter);
        Names {
            game,
            rooms,
            items,
            nouns,
            can_be_held,
            shows_counter,
            words,
        }
    }

    pub(super) fn place(&self, place: Place) -> &str {
        match place {
            Place::Offstage => "",
            Place::Carried => "player",
            Place::In(room) => &self.rooms[room],
            Place::Elsewhere => "elsewhere",
        }
    }

    pub(super) fn has_treasures(&self) -> bool {
        self.game.treasures > 0 && self.game.treasury > 0
    }

    /// In capitals, which keeps it apart from the engine's verbs.
    fn verb(&self, number: usize) -> Option<String> {
        let word = self.words.verb(number)?;
        Some(match word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            true => word.to_uppercase(),
            false => format!("VERB_{number}"),
        })
    }

    /// `None` if no command comes to such an action.
    fn patterns(&self, verb: usize, noun: usize) -> Option<Vec<String>> {
        let id = self.verb(verb)?;
        let engines = [(GET, "take"), (DROP, "drop")]
            .into_iter()
            .find(|it| it.0 == verb);
        let engines = engines.map(|it| it.1.to_owned());
        if noun == 0 {
            return Some([id].into_iter().chain(engines).collect());
        }
        let is_a_move = verb == GO && noun <= DIRECTIONS.len();
        let word = self.words.noun(noun).filter(|_| !is_a_move)?;
        let items = (self.items.iter().zip(&self.nouns)).filter(|it| *it.1 == Some(noun));
        let on_things = items.filter_map(|(item, _)| Some(format!("{} {item}", engines.as_ref()?)));
        Some(
            [format!("{id} '{word}'")]
                .into_iter()
                .chain(on_things)
                .collect(),
        )
    }

    fn look(&self) -> Option<usize> {
        let is_look = |word: &String| self.words.are_alike(word, "look");
        self.words
            .verbs
            .iter()
            .position(|words| words.iter().any(is_look))
    }

    /// The original keeps the room in view, so its commands look about, or bring something to
    /// light, without describing it.
    fn wants_a_view(&self, actions: &[Action]) -> bool {
        let Cue::Command(verb, noun) = actions[0].cue else {
            return false;
        };
        let mut steps = actions.iter().flat_map(|action| &action.steps);
        let shows = |step: &Step| {
            matches!(
                step,
                Step::Look | Step::GoTo(_) | Step::SwapRoom(_) | Step::Die | Step::GameOver
            )
        };
        let looks_about = noun == 0 && self.look() == Some(verb);
        verb != GET
            && verb != DROP
            && !steps.clone().any(shows)
            && (looks_about || steps.any(|step| matches!(step, Step::Drop(_) | Step::Swap(..))))
    }

    fn has_darkness(&self) -> bool {
        self.game
            .steps()
            .any(|step| step == Step::SetFlag(DARK, true))
    }

    /// For how many turns it burns, if there is a lamp and it runs out.
    fn lamp(&self) -> Option<i64> {
        let lamp = self.game.items.get(LAMP)?;
        let is_used = !lamp.is_blank() || self.game.names_item(LAMP);
        self.game.light.filter(|_| is_used)
    }
}

/// A string where one will do.
fn one_or_more(mut list: Vec<String>) -> Value {
    match list.len() {
        1 => list.remove(0).into(),
        _ => list.into(),
    }
}

impl Writer<'_> {
    /// Adds an entry to one of the file's tables or, for "", to the file.
    fn add(&mut self, table: &str, key: &str, value: impl Into<Value>, comment: &str) {
        let keys = &mut self.draft.keys;
        match table {
            "" => _ = keys.insert(key.into(), value.into()),
            _ => keys.entry(table).or_insert(json!({}))[key] = value.into(),
        }
        if !comment.is_empty() {
            (self.draft.comments).insert((table.into(), key.into()), comment.into());
        }
    }

    fn head(&mut self) {
        self.add(
            "",
            "format",
            2,
            "A game in the Scott Adams format, as `engine import` wrote it down.",
        );
        self.add("", "start", &*self.names.rooms[self.game.start], "");
        if self.names.has_treasures() {
            self.add("", "max_score", self.game.treasures, "");
        }
        self.add("player", "gropes", true, "");
        let messages = json!({
            "things_here": "I can also see: {things}.",
            "ways": "Obvious exits: {ways}.",
            "carrying": "I'm carrying: {things}.",
            "bag_empty": "I'm carrying: Nothing.",
            "dark": "I can't see. It is too dark!",
            "darkened": "I can't see. It is too dark!",
            "no_exit": "I can't go in that direction.",
            "take_item": "O.K.",
            "drop": "O.K.",
            "unknown_command": "You use word(s) I don't know!",
            "nothing_happens": "I don't understand your command.",
            "score_up": "",
            "score_down": "",
        });
        self.add("", "messages", messages, "");
    }

    fn vocabulary(&mut self) {
        let (names, words) = (self.names, &self.names.words);
        self.add(
            "two_words",
            "letters",
            self.game.letters,
            "Only so many letters of a word count. The rest of each word here is a guess.",
        );
        let nouns = words.nouns.iter().filter_map(|group| group.split_first());
        let nouns = Keys::from_iter(nouns.map(|(noun, synonyms)| (noun.clone(), synonyms.into())));
        self.add("two_words", "nouns", nouns, "");
        let directions = DIRECTIONS.iter().zip(words.nouns.iter().skip(1));
        let directions = directions.filter(|(_, words)| !words.is_empty());
        let directions = directions.map(|(id, words)| (id.to_string(), one_or_more(words.clone())));
        self.add("words", "en", Keys::from_iter(directions), "");

        let mut comment = "The engine's verbs get the exits, and the things that can be picked up or dropped.\nAll else goes to the game's own verbs, which are in capitals.";
        for (id, number) in [("go", GO), ("take", GET), ("drop", DROP)] {
            if words.verb(number).is_some() {
                self.add(
                    "verbs",
                    id,
                    json!({ "words": words.verbs[number] }),
                    std::mem::take(&mut comment),
                );
            }
        }
        self.add(
            "verbs",
            "look",
            json!({ "free": true }),
            "The original always has the room in view.",
        );
        for (number, group) in words.verbs.iter().enumerate() {
            let Some(id) = names.verb(number) else {
                continue;
            };
            let is_for = |command| group.iter().any(|word| words.are_alike(word, command));
            let mut verb = json!({ "words": group, "takes": "text" });
            if is_for("inventory") && !words.verbs.iter().flatten().any(|word| word == "i") {
                verb["words"] = [&group[..], &["i".into()]].concat().into();
            }
            if !["inventory", "score", "help"].into_iter().any(is_for) {
                verb["hidden"] = true.into();
            }
            match number {
                GO => verb["alone"] = "Give me a direction too.".into(),
                GET | DROP => {
                    verb["alone"] = "What?".into();
                    verb["default"] = "It's beyond my power to do that.".into();
                }
                _ => {}
            }
            self.add("verbs", &id, verb, "");
        }
    }

    fn variables(&mut self) {
        let (mut flags, mut counters) = (BTreeSet::new(), BTreeSet::new());
        flags.extend(self.names.lamp().map(|_| LIGHT_OUT));
        for test in self.game.tests() {
            match test {
                Test::Flag(number, _) => _ = flags.insert(number),
                Test::CounterAbove(..) | Test::CounterIs(_) => {
                    _ = counters.insert("counter".into())
                }
                _ => {}
            }
        }
        for step in self.game.steps() {
            match step {
                Step::SetFlag(number, _) => _ = flags.insert(number),
                Step::Die => _ = flags.insert(DARK),
                Step::RefillLamp => _ = flags.insert(LIGHT_OUT),
                Step::SetCounter(_) | Step::AddToCounter(_) | Step::SayCounter => {
                    _ = counters.insert("counter".into())
                }
                Step::SwapCounter(number) => counters.extend([
                    "counter".into(),
                    "spare".into(),
                    format!("counter_{number}"),
                ]),
                _ => {}
            }
        }
        for number in flags {
            self.add("variables", &flag(number), false, "");
        }
        for id in counters {
            let comment = if id == "spare" {
                "Holds a number while two counters change places."
            } else {
                ""
            };
            self.add(
                "variables",
                &id,
                json!({ "start": 0, "min": COUNTS.start(), "max": COUNTS.end() }),
                comment,
            );
        }
        if let Some(turns) = self.names.lamp() {
            self.add(
                "variables",
                "light_left",
                json!({ "start": turns, "min": -1, "max": turns }),
                "",
            );
        }
        if self.names.has_treasures() {
            self.add("properties", "treasure", false, "");
        }
    }

    fn saved_rooms(&self) -> BTreeSet<Option<usize>> {
        let saved = |step| match step {
            Step::SwapRoom(number) => Some(number),
            _ => None,
        };
        self.game.steps().filter_map(saved).collect()
    }

    /// Room 0 is a room only if the player may come to it.
    fn first_room(&self) -> Room {
        let game = self.game;
        let is_named = game.start == 0
            || game.rooms.len() == 1
            || !self.saved_rooms().is_empty()
            || game.steps().any(|step| step == Step::GoTo(0))
            || game
                .tests()
                .any(|test| matches!(test, Test::PlayerIn(0, _)));
        usize::from(!is_named)
    }

    fn rooms(&mut self) {
        let (names, has_darkness) = (self.names, self.names.has_darkness());
        for (id, room) in names
            .rooms
            .iter()
            .zip(&self.game.rooms)
            .skip(self.first_room())
        {
            let description = match room.text.strip_prefix('*') {
                Some(text) => literal(text),
                None => format!("I'm in a {}", literal(&room.text)),
            };
            let mut keys = json!({ "description": description.trim() });
            let exits = DIRECTIONS.iter().zip(room.exits).filter(|exit| exit.1 != 0);
            let exits = Keys::from_iter(
                exits.map(|(way, to)| (way.to_string(), names.rooms[to].clone().into())),
            );
            if !exits.is_empty() {
                keys["exits"] = exits.into();
            }
            if has_darkness {
                keys["dark"] = flag(DARK).into();
            }
            self.add("rooms", id, keys, "");
        }
        if self
            .game
            .items
            .iter()
            .any(|it| it.start == Place::Elsewhere)
        {
            self.add(
                "rooms",
                "elsewhere",
                json!({ "description": "Elsewhere." }),
                "For what starts in a room that the game does not have.",
            );
        }
    }

    fn items(&mut self) {
        let names = self.names;
        for (number, item) in self.game.items.iter().enumerate() {
            let (name, mut keys) = (item.name.trim(), json!({}));
            let is_padding = item.is_blank() && item.start == Place::Offstage;
            if is_padding && !self.game.names_item(number) {
                continue;
            }
            if item.is_blank() {
                keys["scenery"] = true.into();
            } else {
                keys["name"] = literal(name).into();
                keys["article"] = "".into();
            }
            if item.start != Place::Offstage {
                keys["at"] = names.place(item.start).into();
            }
            match names.nouns[number].and_then(|noun| names.words.noun(noun)) {
                Some(noun) => keys["aliases"] = noun.into(),
                None if item.is_blank() => {}
                None => keys["fixed"] = true.into(),
            }
            if item.is_treasure() && names.has_treasures() {
                keys["has"] = json!({ "treasure": true });
            }
            if number == LAMP {
                keys["light"] = true.into();
            }
            self.add("items", &names.items[number], keys, "");
        }
        let saved_rooms = self.saved_rooms();
        for &number in &saved_rooms {
            self.add(
                "items",
                &saved_room(number),
                json!({ "scenery": true, "at": names.rooms[0] }),
                "Marks a room that the game remembers.",
            );
        }
        if !saved_rooms.is_empty() {
            self.add(
                "items",
                "spare_room",
                json!({ "scenery": true }),
                "Marks a room while the player and a mark change places.",
            );
        }
    }

    fn rule(&mut self, id: &str, mut cue: Value, keys: Keys, comment: &str) {
        keys.into_iter().for_each(|(key, value)| cue[key] = value);
        self.add("rules", id, cue, comment);
    }

    fn commands(&mut self) {
        let names = self.names;
        if names.has_darkness() {
            self.moves_in_the_dark();
        }
        let mut tried = Vec::new();
        for (number, action) in self.game.actions.iter().enumerate() {
            let Cue::Command(verb, noun) = action.cue else {
                continue;
            };
            let word = names.words.verb(verb).unwrap_or_default();
            // The engine's own `save` answers to that.
            let saves = action.steps.contains(&Step::Save) && names.words.are_alike(word, "save");
            let Some(patterns) = names.patterns(verb, noun).filter(|_| !saves) else {
                continue;
            };
            if verb != GET
                && verb != DROP
                && !action.tests.is_empty()
                && !tried.contains(&patterns[0])
            {
                tried.push(patterns[0].clone());
            }
            let mut cue = json!({ "instead": one_or_more(patterns) });
            if let Some(go) = names.verb(GO).filter(|_| (verb, noun) == (GO, 0)) {
                cue["except"] = format!("{go} nothing").into();
            }
            let command = format!("{word} {}", names.words.noun(noun).unwrap_or_default());
            let id = self.ids.after(&command, "command");
            self.action(number, &id, cue);
        }
        let always_looks =
            |look, it: &Action| it.cue == Cue::Command(look, 0) && it.tests.is_empty();
        let look = (names.look())
            .filter(|&look| !self.game.actions.iter().any(|it| always_looks(look, it)));
        if let Some(look) = look.and_then(|look| names.verb(look)) {
            let id = self.ids.unique("look_about");
            self.add(
                "rules",
                &id,
                json!({ "instead": format!("{look} nothing"), "do": "show room" }),
                "",
            );
        }
        if !tried.is_empty() {
            let mut cue = json!({ "instead": tried, "say": "I can't do that yet." });
            if let Some(go) = names.verb(GO).filter(|go| tried.contains(go)) {
                cue["except"] = format!("{go} nothing").into();
            }
            self.add(
                "rules",
                "not_yet",
                cue,
                "For the commands above, when none of their rules holds.",
            );
        }
        if let Some(get) = names.verb(GET) {
            let rule = json!({ "instead": [get, "take"], "except": format!("{get} nothing"), "if": names.is_overloaded(), "say": "I've too much to carry." });
            self.add("rules", "too_much", rule, "The carrying limit.");
        }
        let rule = json!({ "instead": "drop fixed", "say": "It's beyond my power to do that." });
        self.add(
            "rules",
            "stuck_fast",
            rule,
            "What only an action can pick up, only an action can drop.",
        );
    }

    fn moves_in_the_dark(&mut self) {
        let mut comment = "In the dark, going where there is no exit is fatal.";
        for (way, direction) in DIRECTIONS.into_iter().enumerate() {
            let rooms = self
                .names
                .rooms
                .iter()
                .zip(&self.game.rooms)
                .skip(self.first_room());
            let walled = Vec::from_iter(rooms.filter(|it| it.1.exits[way] == 0).map(|it| it.0));
            let mut effects = vec![json!(format!("try go {direction}"))];
            if !walled.is_empty() {
                let region = self.ids.unique(&format!("no_way_{direction}"));
                self.add("regions", &region, json!(walled), "");
                self.add(
                    "endings",
                    "broken_neck",
                    json!({ "win": false, "text": "I fell down and broke my neck." }),
                    "",
                );
                effects.insert(
                    0,
                    json!({ "if": format!("player in {region}"), "do": "end broken_neck" }),
                );
            }
            let rule = json!({ "instead": format!("go {direction}"), "if": "here is dark", "say": "Dangerous to move in the dark!", "do": effects });
            let id = self.ids.unique(&format!("grope_{direction}"));
            self.add("rules", &id, rule, std::mem::take(&mut comment));
        }
    }

    fn each_turn(&mut self) {
        if self.names.lamp().is_some() {
            self.lamp();
        }
        let cue = json!({ "after": ["start", "turn"] });
        for (number, action) in self.game.actions.iter().enumerate() {
            if let Cue::Chance(_) = action.cue {
                let message = self.message_of(action);
                let id = match [action.comment.trim(), &message]
                    .into_iter()
                    .find(|it| !it.is_empty())
                {
                    Some(text) => self.ids.after(text, "event"),
                    None => self.ids.unique(&format!("event_{number}")),
                };
                self.action(number, &id, cue.clone());
            }
        }
        if self.names.has_treasures() {
            let id = self.ids.unique("keep_score");
            self.add(
                "rules",
                &id,
                json!({ "after": "turn", "do": self.names.count_treasures() }),
                "",
            );
        }
        if self.draft.treasures.is_some() {
            self.add(
                "endings",
                "treasures_stored",
                json!({ "text": format!("Well done.\n{GAME_OVER}") }),
                "",
            );
        }
    }

    fn lamp(&mut self) {
        let lamp = &self.names.items[LAMP];
        let mut running_out = vec![
            json!(format!("{} = true", flag(LIGHT_OUT))),
            json!({ "if": format!("{lamp} in here"), "say": "Your light has run out." }),
        ];
        running_out.extend(
            self.game
                .does_lamp_vanish()
                .then(|| json!(format!("remove {lamp}"))),
        );
        let is_dim = [20, 15, 10, 5]
            .map(|left| format!("light_left == {left}"))
            .join(" or ");
        let rule = json!({
            "after": "turn",
            "if": format!("{lamp} is not offstage and light_left >= 0"),
            "do": [
                "light_left -= 1",
                { "if": format!("{lamp} in here and ({is_dim})"), "say": "Your light is growing dim." },
                { "if": "light_left <= 0", "do": running_out },
            ],
        });
        let id = self.ids.unique("lamp_burns");
        self.add("rules", &id, rule, "");
    }

    /// The rule for an action, and for those that continue it.
    fn action(&mut self, first: usize, id: &str, cue: Value) {
        let (names, actions) = (self.names, &self.game.actions);
        let action = &actions[first];
        let continues = action.steps.contains(&Step::Continue);
        let later = actions[first + 1..].iter();
        let last = first
            + later
                .take_while(|it| continues && it.cue == Cue::Continued)
                .count();
        let conditions = |action: &Action| {
            Vec::from_iter(action.tests.iter().map(|&test| names.condition(test)))
        };

        let mut response = Response::default();
        for (number, part) in actions.iter().enumerate().take(last + 1).skip(first) {
            let ending = self.ending(number, first, id);
            if number == first || part.tests.is_empty() {
                names.respond(&part.steps, &ending, &mut response);
            } else {
                let mut branch = Response::default();
                names.respond(&part.steps, &ending, &mut branch);
                let keys = branch.keys(&conditions(part));
                if keys.len() > 1 {
                    response.then(keys);
                }
            }
        }
        if names.wants_a_view(&actions[first..=last]) {
            response.then("show room");
        }
        let mut conditions = conditions(action);
        if let Cue::Chance(per_cent @ ..100) = action.cue {
            conditions.push(format!("chance {per_cent}"));
        }
        let mut comment = match last - first {
            0 => format!("Action {first}"),
            _ => format!("Actions {first} to {last}"),
        };
        let remarks = actions[first..=last].iter().map(|it| it.comment.trim());
        for (position, remark) in remarks.filter(|it| !it.is_empty()).enumerate() {
            comment += &format!("{} {remark}", if position == 0 { ":" } else { ";" });
        }
        self.rule(id, cue, response.keys(&conditions), &comment);
    }

    fn message_of(&self, action: &Action) -> String {
        let messages = action.steps.iter().filter_map(|step| match step {
            Step::Say(message) => Some(self.game.messages[*message].split_whitespace()),
            _ => None,
        });
        Vec::from_iter(messages.flatten()).join(" ")
    }

    /// Adds the action's ending and gives its id, which is empty if the game goes on.
    fn ending(&mut self, number: usize, first: usize, rule: &str) -> String {
        let actions = &self.game.actions;
        if !actions[number].steps.contains(&Step::GameOver) {
            return String::new();
        }
        let mut messages = actions[first..=number]
            .iter()
            .rev()
            .map(|it| self.message_of(it));
        let message = messages.find(|it| !it.is_empty()).unwrap_or_default();
        let id = self
            .ids
            .after(if message.is_empty() { rule } else { &message }, "ending");
        let win = self.wins.contains(&number);
        self.add(
            "endings",
            &id,
            json!({ "win": win, "text": GAME_OVER }),
            &format!("Action {number}"),
        );
        self.draft.endings.push(ImportedEnding {
            action: number,
            id: id.clone(),
            win,
            message,
        });
        id
    }
}

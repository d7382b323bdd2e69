//! A plain interpreter that works on the file's own numbers, to compare the imported world with.

const CARRIED: usize = 255;

#[derive(Clone, Default)]
pub(super) struct Interpreter {
    header: Vec<usize>,
    pub(super) actions: Vec<[usize; 8]>,
    /// The verbs, then the nouns.
    pub(super) words: [Vec<String>; 2],
    rooms: Vec<([usize; 6], String)>,
    messages: Vec<String>,
    /// The name, the word and the first place.
    items: Vec<(String, String, usize)>,
    places: Vec<usize>,
    room: usize,
    flags: u64,
    counter: i64,
    counters: [i64; 16],
    saved_rooms: [usize; 17],
    light: i64,
    noun: String,
    said: String,
    pub(super) is_over: bool,
    /// The conditions that have held, and the commands that have run.
    pub(super) used: [std::collections::BTreeSet<usize>; 2],
}

impl Interpreter {
    pub(super) fn new(file: &str) -> Interpreter {
        let (mut numbers, mut texts) = (Vec::new(), Vec::new());
        for (position, part) in file.split('"').enumerate() {
            match position % 2 {
                0 => numbers.extend(
                    part.split_whitespace()
                        .map(|it| it.parse().unwrap_or(CARRIED)),
                ),
                _ => texts.push(part.replace('`', "\"")),
            }
        }
        let (mut numbers, mut texts) = (numbers.into_iter(), texts.into_iter());
        let (mut number, mut text) = (|| numbers.next().unwrap(), || texts.next().unwrap());
        let mut game = Interpreter {
            header: [0; 12].map(|_| number()).into(),
            ..Default::default()
        };
        game.actions = (0..=game.header[2])
            .map(|_| [0; 8].map(|_| number()))
            .collect();
        game.words =
            <(Vec<_>, Vec<_>)>::from_iter((0..=game.header[3]).map(|_| (text(), text()))).into();
        game.rooms = (0..=game.header[4])
            .map(|_| ([0; 6].map(|_| number()), text()))
            .collect();
        game.messages = (0..=game.header[10]).map(|_| text()).collect();
        for _ in 0..=game.header[1] {
            let (text, place) = (text(), number());
            let mut parts = text.split('/').map(str::to_owned);
            game.items.push((
                parts.next().unwrap(),
                parts.next().unwrap_or_default(),
                place,
            ));
            game.places.push(place);
        }
        (game.room, game.light) = (game.header[6], game.header[9] as i64);
        game.occurrences();
        game
    }

    /// All that has been said since the last call.
    pub(super) fn said(&mut self) -> String {
        std::mem::take(&mut self.said)
    }

    /// The room's text and the names of what lies in it, unless it is dark.
    pub(super) fn view(&self) -> Option<(&str, Vec<&str>)> {
        let text = self.rooms[self.room].1.trim_start_matches('*');
        (!self.is_dark()).then(|| (text, self.names_at(self.room)))
    }

    fn names_at(&self, place: usize) -> Vec<&str> {
        let items = self.items.iter().zip(&self.places);
        items
            .filter(|it| *it.1 == place)
            .map(|it| &*it.0.0)
            .collect()
    }

    fn is_present(&self, item: usize) -> bool {
        [CARRIED, self.room].contains(&self.places[item])
    }

    fn is_dark(&self) -> bool {
        self.flags & 1 << 15 != 0 && !self.is_present(9)
    }

    fn is_full(&self) -> bool {
        self.names_at(CARRIED).len() >= self.header[5]
    }

    fn lookup(&self, list: usize, word: &str) -> Option<usize> {
        let stem = |word: &str| String::from_iter(word.to_uppercase().chars().take(self.header[8]));
        let words = &self.words[list];
        let found =
            (1..words.len()).find(|&it| stem(words[it].trim_start_matches('*')) == stem(word))?;
        (1..=found).rfind(|&it| !words[it].starts_with('*'))
    }

    pub(super) fn play(&mut self, line: &str) {
        let (verb, noun) = line.split_once(' ').unwrap_or((line, ""));
        self.noun = noun.into();
        let (verb, noun) = match (self.lookup(1, verb), self.lookup(0, verb)) {
            (Some(direction @ 1..=6), _) => (1, Some(direction)),
            (_, Some(verb)) => (verb, self.lookup(1, noun)),
            _ => return self.said += "You use word(s) I don't know!",
        };
        let reply = self.command(verb, noun);
        self.said += reply;
        if !self.is_over && self.places[9] != 0 && self.light != -1 {
            self.light -= 1;
            self.flags |= u64::from(self.light < 1) << 16;
            self.said += match self.light {
                _ if !self.is_present(9) => "",
                ..1 => "Your light has run out.",
                5 | 10 | 15 | 20 => "Your light is growing dim.",
                _ => "",
            };
        }
        self.occurrences();
    }

    fn command(&mut self, verb: usize, noun: Option<usize>) -> &'static str {
        match (verb, noun) {
            (1, None) => return "Give me a direction too.",
            (1, Some(direction @ 1..=6)) => return self.go(direction - 1),
            _ => {}
        }
        let fits = |&it: &usize| {
            [0, noun.unwrap_or(0)].contains(&self.actions[it][0].wrapping_sub(150 * verb))
        };
        let fitting = Vec::from_iter((0..self.actions.len()).filter(fits));
        if fitting.iter().any(|&action| self.run(action)) {
            return "";
        }
        let (from, to, noun) = match (verb, noun) {
            (10 | 18, None) => return "What?",
            (10, _) if self.is_full() => return "I've too much to carry.",
            (10, noun) => (self.room, CARRIED, noun),
            (18, noun) => (CARRIED, self.room, noun),
            _ if fitting.is_empty() => return "I don't understand your command.",
            _ => return "I can't do that yet.",
        };
        let is_it = |&item: &usize| {
            self.places[item] == from && self.lookup(1, &self.items[item].1) == noun
        };
        (0..self.items.len())
            .find(is_it)
            .map_or("It's beyond my power to do that.", |item| {
                self.places[item] = to;
                "O.K."
            })
    }

    fn go(&mut self, way: usize) -> &'static str {
        let (is_dark, to) = (self.is_dark(), self.rooms[self.room].0[way]);
        self.room = if to == 0 { self.room } else { to };
        self.is_over = is_dark && to == 0;
        match (is_dark, to) {
            (true, 0) => "Dangerous to move in the dark! I fell down and broke my neck.",
            (true, _) => "Dangerous to move in the dark!",
            (false, 0) => "I can't go in that direction.",
            (false, _) => "",
        }
    }

    /// Only those that are certain.
    fn occurrences(&mut self) {
        for action in 0..self.actions.len() {
            if self.actions[action][0] == 100 {
                self.run(action);
            }
        }
    }

    fn run(&mut self, number: usize) -> bool {
        let Some(continues) = self.line(number) else {
            return false;
        };
        for next in number + 1..self.actions.len() {
            if !continues || self.actions[next][0] != 0 {
                break;
            }
            self.line(next);
        }
        true
    }

    fn holds(&self, code: usize, value: usize) -> bool {
        let (place, count) = (|| self.places[value], value as i64);
        match code {
            0 => true,
            1 => place() == CARRIED,
            2 => place() == self.room,
            3 => self.is_present(value),
            4 => self.room == value,
            8 => self.flags & 1 << value != 0,
            10 => self.places.contains(&CARRIED),
            13 => place() != 0,
            15 => self.counter <= count,
            17 => place() == self.items[value].2,
            19 => self.counter == count,
            5 => !self.holds(2, value),
            6 => !self.holds(1, value),
            7 => !self.holds(4, value),
            12 => !self.holds(3, value),
            _ => !self.holds(code - 1, value),
        }
    }

    /// Whether the line says to continue, if it runs.
    fn line(&mut self, number: usize) -> Option<bool> {
        let [_, tests @ .., first, second] = self.actions[number];
        (!self.is_over && tests.iter().all(|test| self.holds(test % 20, test / 20)))
            .then_some(())?;
        self.used[0].extend(tests.map(|test| test % 20));
        let mut values = tests
            .into_iter()
            .filter(|it| it % 20 == 0)
            .map(|it| it / 20);
        let codes = [first / 150, first % 150, second / 150, second % 150];
        for code in codes {
            if !self.is_over {
                self.used[1].insert(code);
                self.step(code, &mut || values.next().unwrap());
            }
        }
        Some(codes.contains(&73))
    }

    fn step(&mut self, code: usize, next: &mut dyn FnMut() -> usize) {
        match code {
            1..=51 => self.said += &self.messages[code],
            102.. => self.said += &self.messages[code - 50],
            52 if self.is_full() => {
                (_, self.said) = (next(), self.said() + "I've too much to carry!")
            }
            52 | 74 => self.places[next()] = CARRIED,
            53 => self.places[next()] = self.room,
            54 => self.room = next(),
            55 | 59 => self.places[next()] = 0,
            56 => self.flags |= 1 << 15,
            57 => self.flags &= !(1 << 15),
            58 => self.flags |= 1 << next(),
            60 => self.flags &= !(1 << next()),
            61 => {
                self.said += "I am dead.";
                (self.room, self.flags) = (self.rooms.len() - 1, self.flags & !(1 << 15));
            }
            62 | 75 => {
                let (item, other) = (next(), next());
                self.places[item] = if code == 62 {
                    other
                } else {
                    self.places[other]
                };
            }
            63 => (self.is_over, self.said) = (true, self.said() + "The game is now over."),
            65 => {
                let names = self.names_at(self.header[11]);
                let stored = names.iter().filter(|name| name.starts_with('*')).count();
                let rate = 100 * stored / self.header[7];
                self.said += &format!(
                    "I've stored {stored} treasures. On a scale of 0 to 100, that rates {rate}."
                );
                if stored == self.header[7] {
                    self.said += "Well done.";
                    self.step(63, next);
                }
            }
            66 => {
                let names = Some(self.names_at(CARRIED).join("|")).filter(|it| !it.is_empty());
                self.said += &format!("I'm carrying: {}.", names.as_deref().unwrap_or("Nothing"));
            }
            67 => self.flags |= 1,
            68 => self.flags &= !1,
            69 => {
                (self.light, self.places[9], self.flags) =
                    (self.header[9] as i64, CARRIED, self.flags & !(1 << 16))
            }
            72 => self.places.swap(next(), next()),
            77 => self.counter = (self.counter - 1).max(-1),
            78 => self.said += &self.counter.to_string(),
            79 => self.counter = next() as i64,
            80 => std::mem::swap(&mut self.room, &mut self.saved_rooms[16]),
            81 => std::mem::swap(&mut self.counter, &mut self.counters[next()]),
            82 => self.counter += next() as i64,
            83 => self.counter = (self.counter - next() as i64).max(-1),
            84 | 85 => self.said += &self.noun,
            87 => std::mem::swap(&mut self.room, &mut self.saved_rooms[next()]),
            89 => _ = next(),
            _ => {}
        }
    }
}

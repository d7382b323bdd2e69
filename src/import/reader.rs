//! A file of numbers and quoted texts to a [`Database`], or to the first thing that is wrong with it.

use std::fmt;
use std::ops::RangeInclusive;

use super::database::*;
use crate::format::decode_text;

pub(crate) const LARGEST_GAME: usize = 1 << 20;
/// The format's numbers have 16 bits.
const LARGEST_NUMBER: i64 = 65535;
const LAST_FLAG: usize = 63;
const LAST_SAVED: usize = 15;
/// Each becomes a table with a row for every treasure.
const MOST_SCORINGS: usize = 100;

#[derive(Debug)]
pub(crate) struct BadFile {
    /// Both count from 1.
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) message: String,
    pub(crate) help: &'static str,
}

const LAST_LINES: &str = "the last lines";
const DAMAGED: &str = "the file is damaged: get another copy of the game";
const FOREIGN: &str = "a game in the ScottFree format is a text of numbers and quoted words, mostly named `.dat` or `.sao`";

struct Reader<'t> {
    text: &'t str,
    /// Where the last token starts, and where it ends.
    start: usize,
    end: usize,
    /// The part that is being read, as in "action 12".
    part: String,
    last_item: usize,
    last_room: usize,
    last_message: usize,
    scorings: usize,
}

/// A number for one of an action's steps, with where it stands.
type Argument = (usize, usize);

pub(super) fn read(content: Vec<u8>) -> Result<Database, BadFile> {
    let mut reader = Reader {
        text: "",
        start: 0,
        end: 0,
        part: "the header".into(),
        last_item: 0,
        last_room: 0,
        last_message: 0,
        scorings: 0,
    };
    if content.len() > LARGEST_GAME {
        return Err(reader.fault("the file is larger than the limit of 1 MiB", FOREIGN));
    }
    let text = match decode_text(content.clone()) {
        (text, None) => text,
        // These games are older than Unicode.
        (_, Some(_)) => {
            let text = encoding_rs::WINDOWS_1252.decode(&content).0;
            text.replace("\r\n", "\n").replace('\r', "\n")
        }
    };
    reader.text = &text;
    reader.database()
}

impl Reader<'_> {
    fn database(&mut self) -> Result<Database, BadFile> {
        self.number("its first number", -LARGEST_NUMBER..=LARGEST_NUMBER)?;
        self.last_item = self.index("the number of items", 999)?;
        let last_action = self.index("the number of actions", 1999)?;
        let last_word = self.index("the number of words", 999)?;
        self.last_room = self.index("the number of rooms", 999)?;
        let most_carried = self.number("the carrying limit", -1..=LARGEST_NUMBER)?;
        let start = self.index("the starting room", self.last_room)?;
        let treasures = self.index("the number of treasures", self.last_item + 1)?;
        let letters = self.number("the length of a word", 1..=99)? as usize;
        let light = self.number("the time that the light lasts", -1..=LARGEST_NUMBER)?;
        self.last_message = self.index("the number of messages", 999)?;
        // A game with no treasures may have any number here.
        let last_treasury = if treasures == 0 { 255 } else { 0 };
        let treasury = self.index("the treasure room", self.last_room.max(last_treasury))?;

        let mut actions = self.each("action", last_action, |it| it.action(last_word))?;
        let words = self.each("word", last_word, |reader| {
            Ok((reader.string("the verb")?, reader.string("the noun")?))
        })?;
        let rooms = self.each("room", self.last_room, Self::room)?;
        let messages = self.each("message", self.last_message, |it| it.string("the text"))?;
        let items = self.each("item", self.last_item, Self::item)?;
        let comments = self.each("comment", last_action, |it| it.string("the text"))?;
        for (action, comment) in actions.iter_mut().zip(comments) {
            action.comment = comment;
        }
        self.part = LAST_LINES.into();
        for what in ["the version", "the game's number"] {
            self.number(what, i64::MIN..=i64::MAX)?;
        }
        let (verbs, nouns) = words.into_iter().unzip();
        Ok(Database {
            most_carried: usize::try_from(most_carried).unwrap_or(items.len()),
            start,
            treasures,
            treasury: if treasury < rooms.len() { treasury } else { 0 },
            letters,
            light: (light >= 0).then_some(light),
            actions,
            verbs,
            nouns,
            rooms,
            messages,
            items,
        })
    }

    fn each<T>(
        &mut self,
        name: &str,
        last: usize,
        read: impl Fn(&mut Self) -> Result<T, BadFile>,
    ) -> Result<Vec<T>, BadFile> {
        let one = |number| {
            self.part = format!("{name} {number}");
            read(self)
        };
        (0..=last).map(one).collect()
    }

    fn room(&mut self) -> Result<RoomEntry, BadFile> {
        let mut exits = [0; 6];
        for (exit, direction) in exits.iter_mut().zip(DIRECTIONS) {
            *exit = self.index(&format!("the exit {direction}"), self.last_room)?;
        }
        let text = self.string("the description")?;
        Ok(RoomEntry { exits, text })
    }

    fn item(&mut self) -> Result<ItemEntry, BadFile> {
        let text = self.string("the name")?;
        let (name, word) = text.split_once('/').unwrap_or((&text, ""));
        let word = word.split('/').next().filter(|it| !matches!(*it, "" | "*"));
        let last = self.last_room.max(255) as i64;
        let start = match self.number("the place", -1..=last)? {
            -1 => Place::Carried,
            number => self.place(number as usize).unwrap_or(Place::Elsewhere),
        };
        Ok(ItemEntry {
            name: name.to_owned(),
            word: word.map(str::to_owned),
            start,
        })
    }

    fn place(&self, number: usize) -> Option<Place> {
        match number {
            0 => Some(Place::Offstage),
            _ if number <= self.last_room => Some(Place::In(number)),
            255 => Some(Place::Carried),
            _ => None,
        }
    }

    fn action(&mut self, last_word: usize) -> Result<Action, BadFile> {
        let cue = match self.pair("the words", 150)? {
            (0, 0) => Cue::Continued,
            (0, per_cent) => Cue::Chance(per_cent),
            (verb, noun) => Cue::Command(
                self.within("the verb", verb, last_word)?,
                self.within("the noun", noun, last_word)?,
            ),
        };
        let (mut tests, mut arguments) = (Vec::new(), Vec::new());
        for _ in 0..5 {
            match self.pair("a condition", 20)? {
                (value, 0) => arguments.push((value, self.start)),
                (value, code) => tests.push(self.test(code, value)?),
            }
        }
        arguments.reverse();
        let mut steps = Vec::new();
        for _ in 0..2 {
            let ((first, second), start) = (self.pair("a pair of commands", 150)?, self.start);
            for code in [first, second] {
                self.start = start;
                steps.extend_from_slice(&self.steps(code, &mut arguments)?);
            }
        }
        Ok(Action {
            cue,
            tests,
            steps,
            comment: String::new(),
        })
    }

    fn test(&self, code: usize, value: usize) -> Result<Test, BadFile> {
        let item = || self.within("the item", value, self.last_item);
        Ok(match code {
            1 | 6 => Test::Carried(item()?, code == 1),
            2 | 5 => Test::LiesHere(item()?, code == 2),
            3 | 12 => Test::Present(item()?, code == 3),
            4 | 7 => Test::PlayerIn(self.within("the room", value, self.last_room)?, code == 4),
            8 | 9 => Test::Flag(self.within("the flag", value, LAST_FLAG)?, code == 8),
            10 | 11 => Test::CarriesAny(code == 10),
            13 | 14 => Test::InPlay(item()?, code == 13),
            15 | 16 => Test::CounterAbove(value as i64, code == 16),
            17 | 18 => Test::AtStart(item()?, code == 17),
            _ => Test::CounterIs(value as i64),
        })
    }

    fn steps(&mut self, code: usize, arguments: &mut Vec<Argument>) -> Result<Vec<Step>, BadFile> {
        let (items, rooms, most) = (self.last_item, self.last_room, LARGEST_NUMBER as usize);
        self.scorings += usize::from(code == 65);
        if self.scorings > MOST_SCORINGS {
            let message = format!("the game tells the score in over {MOST_SCORINGS} places");
            return Err(self.fault(message, DAMAGED));
        }
        let mut next = |what: &str, last: usize| {
            let lack = format!("{} has the command {code}, but no number for it", self.part);
            let (value, start) = arguments.pop().ok_or_else(|| self.fault(lack, DAMAGED))?;
            self.start = start;
            self.within(what, value, last)
        };
        let step = match code {
            // Nothing, clearing the screen, and a pause.
            0 | 70 | 88 => return Ok(Vec::new()),
            89 => {
                let _picture = arguments.pop();
                return Ok(Vec::new());
            }
            1..=51 => Step::Say(self.within("the message", code, self.last_message)?),
            102..=149 => Step::Say(self.within("the message", code - 50, self.last_message)?),
            52 => Step::Get(next("the item", items)?),
            53 => Step::Drop(next("the item", items)?),
            54 => Step::GoTo(next("the room", rooms)?),
            55 | 59 => Step::Put(next("the item", items)?, Place::Offstage),
            56 | 57 => Step::SetFlag(DARK, code == 56),
            58 | 60 => Step::SetFlag(next("the flag", LAST_FLAG)?, code == 58),
            61 => Step::Die,
            62 => {
                let (item, room) = (next("the item", items)?, next("the room", most)?);
                let place = self.place(room);
                Step::Put(
                    item,
                    place.ok_or_else(|| self.beyond("the room", room, 0..=rooms))?,
                )
            }
            63 => Step::GameOver,
            64 | 76 => Step::Look,
            65 => Step::Score,
            66 => Step::Inventory,
            67 | 68 => Step::SetFlag(0, code == 67),
            69 => {
                self.within("the lamp's item", LAMP, items)?;
                Step::RefillLamp
            }
            71 => Step::Save,
            72 => Step::Swap(next("the item", items)?, next("the item", items)?),
            73 => Step::Continue,
            74 => Step::Put(next("the item", items)?, Place::Carried),
            75 => Step::PutWith(next("the item", items)?, next("the item", items)?),
            77 => Step::AddToCounter(-1),
            78 => Step::SayCounter,
            79 => Step::SetCounter(next("the number", most)? as i64),
            80 => Step::SwapRoom(None),
            81 => Step::SwapCounter(next("the counter", LAST_SAVED)?),
            82 => Step::AddToCounter(next("the number", most)? as i64),
            83 => Step::AddToCounter(-(next("the number", most)? as i64)),
            84 => Step::SayNoun,
            85 => return Ok(vec![Step::SayNoun, Step::NewLine]),
            86 => Step::NewLine,
            87 => Step::SwapRoom(Some(next("the saved room", LAST_SAVED)?)),
            _ => {
                let message = format!("{} has the command {code}, which does not exist", self.part);
                return Err(self.fault(message, DAMAGED));
            }
        };
        Ok(vec![step])
    }

    /// Two numbers that are written as one: the first times the base, plus the second.
    fn pair(&mut self, what: &str, base: usize) -> Result<(usize, usize), BadFile> {
        let number = self.index(what, LARGEST_NUMBER as usize)?;
        Ok((number / base, number % base))
    }

    fn index(&mut self, what: &str, last: usize) -> Result<usize, BadFile> {
        Ok(self.number(what, 0..=last as i64)? as usize)
    }

    fn within(&self, what: &str, value: usize, last: usize) -> Result<usize, BadFile> {
        (value <= last)
            .then_some(value)
            .ok_or_else(|| self.beyond(what, value, 0..=last))
    }

    fn beyond<N: fmt::Display>(
        &self,
        what: &str,
        value: impl fmt::Display,
        range: RangeInclusive<N>,
    ) -> BadFile {
        let (part, least, most) = (&self.part, range.start(), range.end());
        let message = format!("in {part}, {what} is {value}, but must be from {least} to {most}");
        self.fault(message, DAMAGED)
    }

    fn number(&mut self, what: &str, range: RangeInclusive<i64>) -> Result<i64, BadFile> {
        let rest = self.rest(what)?;
        let is_end = |letter: char| letter.is_whitespace() || letter == '"';
        let word = rest.split(is_end).next().unwrap_or(rest);
        let digits = word.strip_prefix('-').unwrap_or(word);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.unexpected(what, "a number"));
        }
        // Half a number may be out of range, but that is not what is wrong.
        if word.len() == rest.len() && self.part != LAST_LINES {
            return Err(self.cut_short(what));
        }
        self.end = self.start + word.len();
        let number = word.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.beyond(what, &word[..word.len().min(24)], range))
    }

    /// The file has a backtick for each quotation mark.
    fn string(&mut self, what: &str) -> Result<String, BadFile> {
        let inside = self.rest(what)?.strip_prefix('"');
        let inside = inside.ok_or_else(|| self.unexpected(what, "a text in quotes"))?;
        let length = inside.find('"').ok_or_else(|| self.cut_short(what))?;
        self.end = self.start + length + 2;
        Ok(inside[..length].replace('`', "\""))
    }

    fn unexpected(&self, what: &str, kind: &str) -> BadFile {
        let message = format!("in {}, {what} should be {kind}", self.part);
        match self.part.as_str() {
            "the header" => self.fault(
                format!("this is not a Scott Adams game: {message}"),
                FOREIGN,
            ),
            _ => self.fault(message, DAMAGED),
        }
    }

    fn cut_short(&self, what: &str) -> BadFile {
        let message = format!("the file is cut short: it ends in {}, at {what}", self.part);
        self.fault(message, DAMAGED)
    }

    fn fault(&self, message: impl Into<String>, help: &'static str) -> BadFile {
        let before = &self.text[..self.start];
        BadFile {
            line: 1 + before.matches('\n').count(),
            column: 1 + before.chars().rev().take_while(|&it| it != '\n').count(),
            message: message.into(),
            help,
        }
    }
}

impl<'t> Reader<'t> {
    /// The text from the next token on.
    fn rest(&mut self, what: &str) -> Result<&'t str, BadFile> {
        let rest = self.text[self.end..].trim_start();
        if rest.is_empty() {
            self.start = self.end;
            return Err(self.cut_short(what));
        }
        self.start = self.text.len() - rest.len();
        Ok(rest)
    }
}

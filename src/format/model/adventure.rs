//! The keys of an adventure, its player, its rooms and its rules.

use super::*;
use crate::lang::Register;
use crate::world::logic::Ending;

impl Choice for Ending {
    const ALL: &[(&str, Self)] = &[("win", Ending::Win), ("lose", Ending::Lose)];
}

impl Choice for Register {
    const ALL: &[(&str, Self)] = &[("prose", Register::Prose), ("list", Register::List)];
}

record! {
    AdventureKeys, "an adventure", requires ["start"] {
        ..about: AboutKeys,
        ..sections: SectionKeys,
        ..includes: IncludeKeys,
        /// The id of the room in which the game begins.
        "start" => start: Str<'d>,
        /// Whether to leave the room undescribed after taking and dropping. If left out, true
        /// where the style is prose.
        "brief" => brief: bool,
        /// What the command `about` says. Needs format 2.
        "about" => about_text: WrittenText<'d>,
        /// Whether rooms and the inventory are sentences, as they are if this is left out, or
        /// lists under labels. Needs format 2.
        "style" => style: Register,
        /// Whether a room's description ends with its exits. True if left out. Needs format 2.
        "show_exits" => show_exits: bool,
        /// The highest score that a game can have, which is shown beside the player's. Needs format 2.
        "max_score" => max_score: Whole<0, { u32::MAX as i64 }>,
        /// What the player is called for their score, usually a text that varies. Needs format 2.
        "rank" => rank: WrittenText<'d>,
        /// Makes a command a verb and a noun, as in the earliest adventures. Needs format 2.
        "two_words" => two_words: TwoWordKeys<'d>,
        /// The player's numbers.
        "player" => player: PlayerKeys<'d>,
    }
}

/// The only `kind` that an included file can be a part of.
#[derive(Clone, Copy)]
pub(crate) struct AdventureKind;

impl Choice for AdventureKind {
    const ALL: &[(&str, Self)] = &[("adventure", AdventureKind)];
}

record! {
    PartKeys, "an included file" {
        ..sections: SectionKeys,
        ..includes: IncludeKeys,
        /// The version of the file format: 1 or 2. It is 1 if left out.
        "format" => format: Whole<1, FORMAT>,
        /// Only an adventure includes other files.
        "kind" => kind: AdventureKind,
    }
}

record! {
    IncludeKeys, "a file" {
        /// More files to merge into the world, in this order. `*` stands for any part of a name.
        /// Paths stay inside the main file's folder.
        "include" => include: Strings<'d>,
    }
}

record! {
    SectionKeys, "a file" {
        ..wording: MessageKeys,
        /// The rooms, by id.
        "rooms" => rooms: Table<'d, RoomKeys<'d>>,
        /// Groups of rooms, by id, for `at` and for conditions.
        "regions" => regions: Table<'d, Strings<'d>>,
        /// Treasures, tools, clothes, furniture and scenery, by id.
        "items" => items: Table<'d, ItemKeys<'d>>,
        /// The weapons, by id. The player holds one at a time.
        "weapons" => weapons: Table<'d, WeaponKeys<'d>>,
        /// The monsters, by id. A room holds at most one.
        "monsters" => monsters: Table<'d, MonsterKeys<'d>>,
        /// The doors, by id. A door is in every room that has an exit through it.
        "doors" => doors: Table<'d, DoorKeys<'d>>,
        /// Those whom the player can talk to, by id.
        "characters" => characters: Table<'d, CharacterKeys<'d>>,
        /// What the world remembers, by id, each with its first value: true, false or a whole number.
        "variables" => variables: Table<'d, WrittenVariable<'d>>,
        /// Values that every thing and room has, by id, each with the one that it has unless its
        /// `has` gives another. Needs format 2.
        "properties" => properties: Table<'d, WrittenVariable<'d>>,
        /// The ways in which the game can end, by id, for `end` and a room's `ending`. Needs format 2.
        "endings" => endings: Table<'d, EndingKeys<'d>>,
        /// What happens instead of an action or after it, by id. Rules run in this order.
        "rules" => rules: Table<'d, RuleKeys<'d>>,
        /// New verbs, and more words for the engine's own, by id.
        "verbs" => verbs: Table<'d, VerbKeys<'d>>,
        /// Directions and small words that the player may type, by language.
        "words" => words: Table<'d, WordKeys<'d>>,
    }
}

either! {
    InitialValue {
        Flag(bool),
        Number(AnyWhole),
    }
}

type AnyWhole = Whole<{ i64::MIN }, { i64::MAX }>;

either! {
    WrittenVariable<'d> {
        Short(InitialValue),
        Long(VariableKeys<'d>),
    }
}

record! {
    VariableKeys, "a variable or a property", requires ["start"] {
        /// The first value: true, false or a whole number.
        "start" => start: InitialValue,
        /// The number stops here when it falls.
        "min" => min: AnyWhole,
        /// The number stops here when it rises.
        "max" => max: AnyWhole,
        /// Earlier ids, so that older saves still find it.
        "was" => was: Strings<'d>,
    }
}

pub(crate) type Effects<'d> = OneOrMore<'d, WrittenEffect<'d>>;

either! {
    WrittenEffect<'d> {
        Plain(Str<'d>),
        Branch(BranchKeys<'d>),
    }
}

record! {
    BranchKeys, "a table of effects" {
        /// The condition under which the rest applies. It is tested when this entry is reached.
        "if" => condition: WrittenCondition<'d>,
        /// What the player reads, before the effects happen.
        "say" => say: WrittenText<'d>,
        /// The effects, in order.
        "do" => effects: Effects<'d>,
    }
}

record! {
    EndingKeys, "an ending" {
        /// Whether the game is won. True if left out.
        "win" => win: bool,
        /// What the ending is called. It stands in the place of the line that says who won.
        "name" => name: WrittenText<'d>,
        /// What the player reads first.
        "text" => text: WrittenText<'d>,
        /// Earlier ids of this ending, so that older saves still find it.
        "was" => was: Strings<'d>,
    }
}

record! {
    PlayerKeys, "the player" {
        /// Whether the game asks for the player's name. False if left out.
        "ask_name" => ask_name: bool,
        /// Whether the player can name what lies in a dark room. False if left out. Needs format 2.
        "gropes" => gropes: bool,
        /// What `examine me` says. Needs format 2.
        "description" => description: WrittenText<'d>,
        /// The player's full health: one number, or a range to draw it from. 150 to 200 if left out.
        "health" => health: Drawn<'d, Health>,
        /// The weight that the bag holds: one number, or a range to draw it from. 150 to 200 if
        /// left out.
        "capacity" => capacity: Drawn<'d, Amount>,
        /// How many things the player can carry, besides the weapon and what is worn. No limit if
        /// left out. Needs format 2.
        "holds" => holds: Amount,
        /// The health that one rest gives. 50 if left out.
        "rest" => rest: Amount,
        /// How many times the player may rest in one game. No limit if left out.
        "rest_limit" => rest_limit: Whole<0, { u32::MAX as i64 }>,
        /// The attack with no weapon. 1 if left out.
        "attack" => attack: Amount,
        /// The defence with no weapon. 0 if left out.
        "defence" | "defense" => defence: Amount,
    }
}

either! {
    /// A number that may be drawn when the game starts.
    Drawn<'d, T> {
        Fixed(T),
        Between(RangeKeys<'d>),
    }
}

record! {
    RangeKeys, "a range" {
        /// The lowest number that can be drawn. 150 if left out.
        "min" => min: Amount,
        /// The highest number that can be drawn. 200 if left out.
        "max" => max: Amount,
    }
}

record! {
    RoomKeys, "a room", requires ["description"] {
        /// The heading above the description. There is none if left out.
        "name" => name: WrittenText<'d>,
        /// What maps call a room that has no heading. The id if left out.
        "label" => label: WrittenText<'d>,
        /// What the player sees here.
        "description" => description: WrittenText<'d>,
        /// The nouns of the description that are only there to be looked at, each with what
        /// `examine` says. Needs format 2.
        "features" => features: Table<'d, WrittenFeature<'d>>,
        /// The ways out, each a direction or any other name with the room that it leads to. Exits
        /// are one-way.
        "exits" => exits: Table<'d, WrittenExit<'d>>,
        /// Makes arriving here end the game: `win`, `lose`, or the id of one of the `endings`.
        "ending" => ending: Str<'d>,
        /// Whether the room needs a light: true, or a condition.
        "dark" => dark: WrittenCondition<'d>,
        /// The room's own values of `properties`. Needs format 2.
        "has" => has: Table<'d, InitialValue>,
        /// Earlier ids of this room, so that older saves still find it.
        "was" => was: Strings<'d>,
        /// The codes of warnings to silence for this room.
        "allow" => allow: Strings<'d>,
    }
}

either! {
    WrittenFeature<'d> {
        Long(Recognised<FeatureKeys<'d>>),
        Short(WrittenText<'d>),
    }
}

impl Telltale for FeatureKeys<'_> {
    const KEYS: &'static [&'static str] = &["description"];
}

record! {
    FeatureKeys, "a feature", requires ["description"] {
        /// What the feature is called. Its key if left out.
        "name" => name: WrittenText<'d>,
        /// Other words for the feature: one list, or a list for each language.
        "aliases" => aliases: Words<'d>,
        /// What `examine` says.
        "description" => description: WrittenText<'d>,
    }
}

either! {
    WrittenExit<'d> {
        To(Str<'d>),
        Long(ExitKeys<'d>),
    }
}

record! {
    ExitKeys, "an exit" {
        /// The id of the room that the exit leads to. In format 2, an exit that has `else` and
        /// no `to` always refuses, and is not listed.
        "to" => to: Str<'d>,
        /// What the list of exits shows. The exit's key if left out.
        "name" => name: WrittenText<'d>,
        /// Other words for the exit: one list, or a list for each language.
        "aliases" => aliases: Words<'d>,
        /// The id of the door that stands in the way.
        "door" => door: Str<'d>,
        /// The condition under which the exit can be taken.
        "if" => condition: WrittenCondition<'d>,
        /// The refusal while the condition does not hold.
        "else" => otherwise: WrittenText<'d>,
        /// Whether the exit is listed only while its condition holds.
        "hidden" => hidden: bool,
        /// What the player reads on the way.
        "say" => say: WrittenText<'d>,
        /// The effects of taking the exit, such as `remove plank`.
        "do" => effects: Effects<'d>,
    }
}

record! {
    ResponseKeys, "a rule" {
        /// The condition under which this applies, such as `lamp in player and not lit`.
        "if" => condition: WrittenCondition<'d>,
        /// What the player reads, before the effects happen.
        "say" => say: WrittenText<'d>,
        /// The effects, in order, such as `score += 5` or `move key to here`.
        "do" => effects: Effects<'d>,
        /// Whether this happens at most once in a game.
        "once" => once: bool,
        /// What the player can then pick from, by key. Needs format 2.
        "choices" => choices: Table<'d, ChoiceKeys<'d>>,
        /// Earlier ids or keys of this, so that older saves still find it. Needs format 2.
        "was" => was: Strings<'d>,
        /// The codes of warnings to silence here.
        "allow" => allow: Strings<'d>,
    }
}

record! {
    ChoiceKeys, "a choice", requires ["prompt"] {
        ..response: ResponseKeys,
        /// The choice's line in the menu.
        "prompt" => prompt: WrittenText<'d>,
        /// Whether the same menu is offered again afterwards.
        "again" => again: bool,
    }
}

record! {
    RuleKeys, "a rule" {
        ..response: ResponseKeys,
        /// The actions that the rule replaces, such as `pull lever`. `*` stands for anything.
        "instead" => instead: Strings<'d>,
        /// What the rule follows: actions that succeed, `enter ROOM`, `leave ROOM`, `defeat MONSTER`,
        /// `start` or `turn`.
        "after" => after: Strings<'d>,
        /// Patterns to which the rule does not apply after all.
        "except" => except: Strings<'d>,
        /// Whether an `after` rule hides the action's own report. Needs format 2.
        "quiet" => quiet: bool,
    }
}

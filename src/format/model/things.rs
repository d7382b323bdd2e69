//! The keys of the five sorts of thing.

use super::*;

record! {
    ThingKeys, "a thing" {
        ..grammar: GrammarKeys,
        /// What the thing is called. Any word of it names the thing. The id if left out.
        "name" => name: WrittenText<'d>,
        /// Other words for the thing: one list, or a list for each language.
        "aliases" => aliases: Words<'d>,
        /// What `examine` and the entry of a list say about the thing.
        "description" => description: WrittenText<'d>,
        /// What `examine` says. The description if left out.
        "details" => details: WrittenText<'d>,
        /// A paragraph of its own in the room, until the thing first moves. Needs format 2.
        "initial" => initial: WrittenText<'d>,
        /// Whether the thing lights a dark room: true, or a condition.
        "light" => light: WrittenCondition<'d>,
        /// Whether the player can switch it on and off. Needs format 2.
        "switchable" => switchable: bool,
        /// Whether it starts switched on. Needs format 2.
        "on" => on: bool,
        /// The thing's own values of `properties`. Needs format 2.
        "has" => has: Table<'d, InitialValue>,
        /// Earlier ids of this thing, so that older saves still find it.
        "was" => was: Strings<'d>,
        /// The codes of warnings to silence for this thing.
        "allow" => allow: Strings<'d>,
    }
}

record! {
    PlaceKeys, "a thing" {
        /// Where the thing starts: a room; a list of rooms or a region, for one of them at random;
        /// `anywhere`; `player`; or a container, surface, character or monster. Offstage if left out.
        "at" => at: Strings<'d>,
        /// In place of `at`: the thing that hides this one until the player searches, looks under,
        /// pushes, pulls, lifts or takes it. Needs format 2.
        "hidden_by" => hidden_by: Str<'d>,
    }
}

record! {
    SceneryKeys, "a thing" {
        /// Whether the thing is part of the room: it can be named, but is not listed or taken.
        "scenery" => scenery: bool,
        /// Whether the thing is listed but cannot be taken.
        "fixed" => fixed: bool,
    }
}

record! {
    LidKeys, "a door" {
        /// Whether it starts open. True if left out, unless it is locked.
        "open" => open: bool,
        /// Whether it starts locked.
        "locked" => locked: bool,
        /// The id of the thing that locks and unlocks it.
        "key" => key: Str<'d>,
    }
}

record! {
    StrengthKeys, "a fighter" {
        /// The strength of a blow, which varies by a fifth either way.
        "attack" => attack: Amount,
        /// What is taken off each of the enemy's blows. 0 if left out.
        "defence" | "defense" => defence: Amount,
    }
}

either! {
    /// True for anywhere, or the id of a region.
    WrittenTerritory<'d> {
        Anywhere(bool),
        Region(Str<'d>),
    }
}

record! {
    GadgetKeys, "an item" {
        /// Whether `eat` uses it up, and gives its `heals`. Needs format 2.
        "edible" => edible: bool,
        /// Whether `drink` uses it up, and gives its `heals`. Needs format 2.
        "drinkable" => drinkable: bool,
        /// Whether the player can get in it, if it is a container, or else on it. Needs format 2.
        "enterable" => enterable: bool,
        /// Whether it is enterable, and goes along with the player: true, or the region that it
        /// cannot leave. Needs format 2.
        "vehicle" => vehicle: WrittenTerritory<'d>,
        /// Whether it can be pushed from room to room: true, or the region that it cannot leave.
        /// Needs format 2.
        "pushable" => pushable: WrittenTerritory<'d>,
        /// Whether what is in the container can be seen while it is closed. Needs format 2.
        "transparent" => transparent: bool,
        /// How many things fit directly in or on it. No limit if left out. Needs format 2.
        "holds" => holds: Amount,
        /// In place of `at`: the thing that this is a part of. It goes where that goes, is not
        /// listed and cannot be taken. Needs format 2.
        "part_of" => part_of: Str<'d>,
    }
}

record! {
    ItemKeys, "an item" {
        ..thing: ThingKeys,
        ..place: PlaceKeys,
        ..setting: SceneryKeys,
        ..lid: LidKeys,
        ..gadget: GadgetKeys,
        /// What carrying the item adds to the score. 0 if left out.
        "value" => value: Amount,
        /// How much of the bag's capacity the item takes. 0 if left out.
        "weight" => weight: Amount,
        /// Whether things can be put in it. With `open` or `locked`, it can be closed.
        "container" => container: bool,
        /// Whether things can be put on it.
        "surface" => surface: bool,
        /// Whether the player can wear it.
        "wearable" => wearable: bool,
        /// Whether the player starts out wearing it. It must be wearable and at `player`.
        "worn" => worn: bool,
        /// What the item adds to the player's defence while it is worn.
        "defence" | "defense" => defence: Amount,
        /// The health that `use`, `eat` or `drink` gives, which uses the item up.
        "heals" => heals: Amount,
    }
}

record! {
    WeaponKeys, "a weapon", requires ["attack"] {
        ..thing: ThingKeys,
        ..place: PlaceKeys,
        ..setting: SceneryKeys,
        ..strength: StrengthKeys,
    }
}

record! {
    MonsterKeys, "a monster", requires ["attack", "vigilance", "health"] {
        ..thing: ThingKeys,
        ..place: PlaceKeys,
        ..strength: StrengthKeys,
        /// Out of 20, the chance that a noise wakes the monster, and that it strikes first.
        "vigilance" => vigilance: Whole<1, 20>,
        /// The damage that beats the monster.
        "health" => health: Health,
    }
}

record! {
    DoorKeys, "a door" {
        ..thing: ThingKeys,
        ..setting: SceneryKeys,
        ..lid: LidKeys,
    }
}

record! {
    MovingKeys, "a character" {
        /// Whether the character comes along when the player takes an exit: true, or a condition.
        /// Needs format 2.
        "follows" => follows: WrittenCondition<'d>,
        /// The rooms that the character goes round, one a move, starting in the first. Needs format 2.
        "route" => route: Strings<'d>,
        /// The region in which the character takes exits at random. Needs format 2.
        "wanders" => wanders: Str<'d>,
        /// The character moves whenever `turns` is a multiple of this. 1 if left out.
        "every" => every: Whole<1, LARGEST_NUMBER>,
        /// The condition under which the character moves. It always holds if left out.
        "moves_if" => moves_if: WrittenCondition<'d>,
    }
}

record! {
    CharacterKeys, "a character" {
        ..thing: ThingKeys,
        ..place: PlaceKeys,
        ..setting: SceneryKeys,
        ..moving: MovingKeys,
        /// What the character can be asked about. A topic named after a thing has that thing's names.
        "topics" => topics: Table<'d, TopicKeys<'d>>,
    }
}

record! {
    TopicKeys, "a topic" {
        ..response: ResponseKeys,
        /// What the topic is called. Its key, or the name of its thing, if left out.
        "name" => name: WrittenText<'d>,
        /// Other words for the topic: one list, or a list for each language.
        "aliases" => aliases: Words<'d>,
        /// Whether `talk to` leaves the topic out, so that the player must think of it.
        "hidden" => hidden: bool,
    }
}

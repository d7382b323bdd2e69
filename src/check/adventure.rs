//! The order in which an adventure is checked, and its smaller parts.

use std::sync::Arc;

use super::checker::{Checker, Given};
use crate::diagnostic::{Code, Problem, Quoted};
use crate::format::model::{AdventureKeys, Drawn, PlayerKeys};
use crate::format::{Slot, Whole};
use crate::lang::Register;
use crate::world::*;

const USUAL_BOUNDS: Bounds = Bounds { min: 150, max: 200 };

impl<'d> Checker<'d> {
    pub(super) fn adventure(&mut self) -> Option<(About, Content)> {
        let keys: AdventureKeys<'d> =
            self.mapping(|checker| checker.read(Slot::new(checker.root)))?;
        self.trust.player &= self.trust.map;
        self.settle(&keys.about);
        self.mapping(|checker| checker.declare_ids(&keys.sections));
        let (style, shows_exits) = (self.since_2(keys.style), self.since_2(keys.show_exits));
        let register = self.read(style).unwrap_or(match self.edition {
            Edition::One => Register::Format1,
            Edition::Two => Register::Prose,
        });
        let about = About {
            register,
            ..self.about(&keys.about, &keys.sections.wording)
        };
        let start = self.mapping(|checker| {
            checker
                .read(keys.start)
                .and_then(|start| checker.room_id(start))
        });
        let about_text = self.since_2(keys.about_text);
        let about_text = self.text(about_text);
        let brief = self.read(keys.brief).unwrap_or(register == Register::Prose);
        let shows_exits = self.read(shows_exits).unwrap_or(true);
        let player = self.player(keys.player);
        let (mut variables, properties) = (self.variables(), self.properties());
        let vocabulary = self.vocabulary(&keys.sections);
        let two_words = self.two_words(keys.two_words, &vocabulary);
        let (max_score, rank) = (self.since_2(keys.max_score), self.since_2(keys.rank));
        let (max_score, rank) = (self.read(max_score).map(u32::from), self.text(rank));
        self.named_endings();
        self.mapping(Self::named_regions);
        let rooms = self.rooms();
        let (things, topics) = self.things(&keys.sections, &rooms, start);
        (self.added_variables.drain(..)).for_each(|added| _ = variables.push(added));
        let mut rules = self.rules();
        for (node, topic) in topics {
            self.nodes.rules.push(node);
            rules.push(topic);
        }
        let (menus, choices) = self.menus(&mut rules);
        self.owner = None;
        self.trust.map &= start.is_some();
        // After an error the adventure is only for the checks below, which know what to trust.
        let mut adventure = Adventure {
            edition: self.edition,
            start: start.unwrap_or(RoomId::new(0)),
            brief,
            about: about_text,
            shows_exits,
            player,
            rooms,
            regions: std::mem::take(&mut self.regions),
            things,
            movers: std::mem::take(&mut self.movers),
            variables,
            properties,
            endings: std::mem::take(&mut self.endings),
            max_score,
            rank,
            rules,
            menus,
            choices,
            directions: self.directions.clone(),
            subjects: self.subjects.clone(),
            vocabulary: Vocabulary {
                texts: self.lexicon.texts.borrow().0.clone(),
                two_words,
                ..vocabulary
            },
            indexes: Default::default(),
            entities: Default::default(),
        };
        super::gadgets::attach_parts(&mut adventure);
        self.store_properties(&mut adventure);
        self.check_placements(&adventure);
        Some((about, Content::Adventure(Arc::new(adventure))))
    }

    fn player(&mut self, key: Given<'d, PlayerKeys<'d>>) -> PlayerSettings {
        let errors = self.problems.errors();
        let keys = self.read(key).unwrap_or_default();
        let (description, holds) = (self.since_2(keys.description), self.since_2(keys.holds));
        let gropes = self.since_2(keys.gropes);
        let player = PlayerSettings {
            gropes: self.flag(gropes),
            description: self.text(description),
            ask_name: self.flag(keys.ask_name),
            health: self.bounds(keys.health),
            capacity: self.bounds(keys.capacity),
            holds: self.read(holds).map(u32::from),
            rest: self.number(keys.rest, 50),
            rest_limit: self.read(keys.rest_limit).map(u32::from),
            unarmed: Strength {
                attack: self.number(keys.attack, 1),
                defence: self.number(keys.defence, 0),
            },
        };
        self.trust.player &= self.problems.errors() == errors;
        player
    }

    fn bounds<const LEAST: i64, const MOST: i64>(
        &mut self,
        key: Given<'d, Drawn<'d, Whole<LEAST, MOST>>>,
    ) -> Bounds {
        let (Some(slot), Some(drawn)) = (key, self.read(key)) else {
            return USUAL_BOUNDS;
        };
        let keys = match drawn {
            Drawn::Fixed(number) => {
                return Bounds {
                    min: number.into(),
                    max: number.into(),
                };
            }
            Drawn::Between(keys) => keys,
        };
        let errors = self.problems.errors();
        let [min, max] =
            [(keys.min, USUAL_BOUNDS.min), (keys.max, USUAL_BOUNDS.max)].map(|(key, usual)| {
                self.number(
                    key.map(|key| Slot::<Whole<LEAST, MOST>>::new(key.node)),
                    usual,
                )
            });
        if min > max && self.problems.errors() == errors {
            let message = format!(
                "the `min` of {} is {min}, which is above its `max` of {max}",
                Quoted(slot.node.key())
            );
            let span = keys
                .min
                .or(keys.max)
                .map_or(slot.node, |key| key.node)
                .span();
            self.report(
                Problem::new(Code::OutOfRange, span, message)
                    .help("give both, with the smaller number as `min`"),
            );
        }
        Bounds { min, max }
    }
}

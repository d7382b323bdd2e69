//! What has `of` in it, and what else names a property: `room of X`, `price of X`, `count( )` and
//! the effects on properties.

use super::condition::LOCATION;
use super::*;
use crate::world::logic::{Effect, Number, Term};

const NUMBER_PROPERTY: Wanted = Wanted(sort::NUMBER_PROPERTY, "a number property");
pub(super) const OWNER: Wanted = Wanted(
    sort::THING | sort::NOUN | sort::ROOM | sort::HERE,
    "a thing or a room",
);

impl Parser<'_> {
    pub(super) fn is_at_room_of(&self) -> bool {
        self.next.text == "room"
            && self.after(self.next).text == "of"
            && self.sorts_of(self.next) & sort::NUMBER_PROPERTY == 0
    }

    /// A name or, wherever a room will do, `room of X`.
    pub(super) fn place(&mut self, wanted: Wanted) -> Parsed<Operand> {
        if wanted.0 & sort::ROOM == 0 || !self.is_at_room_of() {
            return self.name(wanted).map(operand);
        }
        let (room, of) = (self.advance(), self.advance());
        self.needs_format_2(room.span.through(of.span))?;
        let located = Wanted(
            sort::THING | sort::NOUN | sort::PLAYER,
            "a thing or `player`",
        );
        Ok(match operand(self.name(located)?) {
            Operand::Thing(thing) => Operand::RoomOf(Named::Thing(thing)),
            Operand::Noun => Operand::RoomOf(Named::Noun),
            Operand::Second => Operand::RoomOf(Named::Second),
            Operand::Actor => Operand::RoomOf(Named::Actor),
            _ => Operand::Here,
        })
    }

    /// A name that would not do has been noted, and any property can stand in for it.
    pub(super) fn property_name(&mut self, wanted: Wanted) -> Parsed<PropertyId> {
        Ok(property(self.name(wanted)?))
    }

    /// `PROPERTY of X`.
    fn owned_number(&mut self) -> Parsed<(PropertyId, Operand)> {
        let property = self.property_name(NUMBER_PROPERTY)?;
        self.advance();
        Ok((property, self.place(OWNER)?))
    }

    /// Whether `PROPERTY of X` or `count( )` comes next.
    pub(super) fn is_at_compound_number(&self) -> bool {
        matches!(
            (self.next.text, self.after(self.next).text),
            (_, "of") | ("count", "(")
        ) && self.next.is_name()
    }

    pub(super) fn compound_number(&mut self) -> Parsed<Number> {
        if self.after(self.next).text == "of" {
            let (property, owner) = self.owned_number()?;
            self.properties_read.push((property, owner));
            return Ok(Number::Of(property, owner));
        }
        let word = self.advance();
        self.needs_format_2(word.span)?;
        self.advance();
        let example = "write it as in `count(flammable in here)` or `count(* in box)`";
        let (property, outer) = self.selection("in", example)?;
        match self.eat(")") {
            true => Ok(Number::Count(property, outer)),
            false => self.expected("`)`", example),
        }
    }

    /// A true/false property or `*`, a preposition, and a place.
    fn selection(
        &mut self,
        preposition: &str,
        example: &'static str,
    ) -> Parsed<(Option<PropertyId>, Operand)> {
        let property = match self.eat("*") {
            true => None,
            false => Some(self.property_name(Wanted::FLAG_PROPERTY)?),
        };
        self.properties_read
            .extend(property.map(|property| (property, Operand::Noun)));
        if !self.eat(preposition) {
            return self.expected(&format!("`{preposition}`"), example);
        }
        Ok((property, self.place(LOCATION)?))
    }

    /// What follows `remove`, if that is a number or a sum in brackets.
    pub(super) fn removal_of_some(&mut self) -> Parsed<Effect> {
        let start = self.previous;
        let most = self.sum(false)?;
        self.needs_format_2(start.span.through(self.previous.span))?;
        let (property, outer) =
            self.selection("from", "write it as in `remove 2 coin from player`")?;
        Ok(Effect::RemoveSome(most, property, outer))
    }

    /// What follows `now`.
    pub(super) fn declaration(&mut self) -> Parsed<Effect> {
        let owner = self.place(OWNER)?;
        if !self.eat("is") {
            return self.expected(
                "`is`",
                "write it as in `now lamp is lit` or `now lamp is not lit`",
            );
        }
        let holds = !self.eat("not");
        let name = self.next;
        if is_old_state(name.text) || (is_new_state(name.text) && self.sorts_of(name) == 0) {
            let message = format!(
                "{} is not a property, so `now` cannot set it",
                Quoted(name.text)
            );
            return self.stop(
                name.span,
                message,
                "use an effect such as `open`, `lock`, `move` or `remove`",
            );
        }
        let property = self.property_name(Wanted::FLAG_PROPERTY)?;
        self.check_settable(name)?;
        Ok(Effect::SetProperty(
            property,
            owner,
            [Number::Literal(holds.into()).into()].into(),
        ))
    }

    /// `PROPERTY of X`, with `=`, `+=` or `-=` and a sum.
    pub(super) fn property_assignment(&mut self) -> Parsed<Effect> {
        let name = self.next;
        let (property, owner) = self.owned_number()?;
        self.check_settable(name)?;
        if !matches!(self.next.text, "=" | "+=" | "-=") {
            return self.expected("`=`, `+=` or `-=`", "write it as in `price of bun += 1`");
        }
        let sign = self.advance().text;
        let old = (sign != "=").then_some(Term::from(Number::Of(property, owner)));
        let sum = old.into_iter().chain(self.sum(sign == "-=")?).collect();
        Ok(Effect::SetProperty(property, owner, sum))
    }

    fn check_settable(&mut self, name: Token<'_>) -> Parsed<()> {
        if self.sorts_of(name) != 0 || keyword(name.text).is_none() || name.text == "on" {
            return Ok(());
        }
        let message = format!(
            "{} can be tested, but no effect changes it",
            Quoted(name.text)
        );
        self.stop(
            name.span,
            message,
            "declare a property of your own in `properties`",
        )
    }
}

pub(super) fn property(meant: Option<Meant>) -> PropertyId {
    match meant.and_then(|meant| meant.entity) {
        Some(Entity::Property(property)) => property,
        _ => PropertyId::moved(),
    }
}

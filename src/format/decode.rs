//! Typed views of the tree. Reading one checks its type, reports what is wrong and carries on.
//!
//! Views are lazy: a table gives a [`Slot`] for each entry, so a world is never held twice.

use std::marker::PhantomData;

pub(crate) use super::shape::{KeyShape, RecordShape, Shape};
use super::{Node, Value, duplicate_key};
use crate::diagnostic::{Code, Help, Problem, Problems, Quoted, Span};

pub(crate) trait Decode<'d>: Sized {
    fn shape() -> Shape;

    /// `Err` if the node is of another type. `Ok(None)` once a problem has been reported.
    fn try_decode(node: Node<'d>, problems: &mut Problems) -> Result<Option<Self>, OtherType>;

    #[inline]
    fn decode(node: Node<'d>, problems: &mut Problems) -> Option<Self> {
        Self::try_decode(node, problems).unwrap_or_else(|OtherType| {
            problems.push(match problems.only_counts() {
                true => Problem::new(Code::WrongType, node.span(), ""),
                false => Self::shape().wrong_type(node),
            });
            None
        })
    }
}

pub(crate) struct OtherType;

/// A node that ought to be a `T`.
pub(crate) struct Slot<'d, T> {
    pub(crate) node: Node<'d>,
    expected: PhantomData<T>,
}

impl<'d, T: Decode<'d>> Slot<'d, T> {
    pub(crate) fn new(node: Node<'d>) -> Self {
        Slot {
            node,
            expected: PhantomData,
        }
    }

    #[inline]
    pub(crate) fn read(self, problems: &mut Problems) -> Option<T> {
        T::decode(self.node, problems)
    }
}

impl<T> Clone for Slot<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slot<'_, T> {}

impl Decode<'_> for bool {
    fn shape() -> Shape {
        Shape::Flag
    }

    fn try_decode(node: Node<'_>, _: &mut Problems) -> Result<Option<bool>, OtherType> {
        match node.value() {
            Value::Flag(flag) => Ok(Some(flag)),
            _ => Err(OtherType),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Str<'d> {
    pub(crate) text: &'d str,
    pub(crate) node: Node<'d>,
}

impl Str<'_> {
    /// The string without its quotes.
    pub(crate) fn span(self) -> Span {
        if self.text.is_empty() {
            self.node.span()
        } else {
            self.node.span_within(0..self.text.len())
        }
    }
}

impl<'d> Decode<'d> for Str<'d> {
    fn shape() -> Shape {
        Shape::String
    }

    #[inline]
    fn try_decode(node: Node<'d>, _: &mut Problems) -> Result<Option<Self>, OtherType> {
        match node.value() {
            Value::String(text) => Ok(Some(Str { text, node })),
            _ => Err(OtherType),
        }
    }
}

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy)]
pub(crate) struct Whole<const MIN: i64, const MAX: i64>(pub(crate) i64);

impl<const MIN: i64, const MAX: i64> From<Whole<MIN, MAX>> for u32 {
    fn from(whole: Whole<MIN, MAX>) -> u32 {
        const { assert!(MIN >= 0 && MAX <= u32::MAX as i64) };
        whole.0 as u32
    }
}

impl<const MIN: i64, const MAX: i64> Decode<'_> for Whole<MIN, MAX> {
    fn shape() -> Shape {
        Shape::Whole { min: MIN, max: MAX }
    }

    fn try_decode(node: Node<'_>, problems: &mut Problems) -> Result<Option<Self>, OtherType> {
        match node.value() {
            Value::Whole(number) if (MIN..=MAX).contains(&number) => {
                return Ok(Some(Whole(number)));
            }
            Value::Whole(_) => {}
            Value::Fraction(number) if number.abs() >= i64::MAX as f64 => {}
            _ => return Err(OtherType),
        }
        problems.push(out_of_range(node, MIN, MAX));
        Ok(None)
    }
}

pub(crate) fn out_of_range(node: Node<'_>, min: i64, max: i64) -> Problem {
    let message = format!(
        "{} is out of range for {}",
        Quoted(node.source()),
        Quoted(node.key())
    );
    let help = format!(
        "use a number from {} to {}",
        with_commas(min),
        with_commas(max)
    );
    Problem::new(Code::OutOfRange, node.span(), message).help(help)
}

pub(super) fn with_commas(number: i64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), (number % 1000).abs()),
    }
}

pub(crate) struct Probability(pub(crate) f64);

impl Decode<'_> for Probability {
    fn shape() -> Shape {
        Shape::Probability
    }

    fn try_decode(node: Node<'_>, problems: &mut Problems) -> Result<Option<Self>, OtherType> {
        let number = match node.value() {
            Value::Whole(number) => number as f64,
            Value::Fraction(number) => number,
            _ => return Err(OtherType),
        };
        if !(0.0..=1.0).contains(&number) {
            problems.push(out_of_range(node, 0, 1));
            return Ok(None);
        }
        Ok(Some(Probability(number)))
    }
}

/// A value that is one of a few words.
pub(crate) trait Choice: Copy + 'static {
    const ALL: &[(&str, Self)];
}

impl<T: Choice> Decode<'_> for T {
    fn shape() -> Shape {
        Shape::Choice(T::ALL.iter().map(|(name, _)| *name).collect())
    }

    fn try_decode(node: Node<'_>, problems: &mut Problems) -> Result<Option<T>, OtherType> {
        let Value::String(text) = node.value() else {
            return Err(OtherType);
        };
        let chosen = T::ALL.iter().find(|(name, _)| *name == text);
        if chosen.is_none() {
            let message = format!("{} cannot be {}", Quoted(node.key()), Quoted(text));
            let help = Help::one_of(text, T::ALL.iter().map(|(name, _)| *name));
            problems.push(
                Problem::new(Code::InvalidValue, Str { text, node }.span(), message).help(help),
            );
        }
        Ok(chosen.map(|(_, value)| *value))
    }
}

/// Declares a view of a node's children, given its shape and the values that it accepts.
macro_rules! collection {
    ($(#[$doc:meta])* $name:ident, $shape:path, $accepted:pat) => {
        $(#[$doc])*
        pub(crate) struct $name<'d, T>(Slot<'d, T>);

        impl<'d, T: Decode<'d>> $name<'d, T> {
            pub(crate) fn iter(self) -> impl Iterator<Item = Slot<'d, T>> + Clone {
                self.0.node.children().map(Slot::new)
            }
        }

        impl<'d, T: Decode<'d>> Decode<'d> for $name<'d, T> {
            fn shape() -> Shape {
                $shape(T::shape)
            }

            fn try_decode(node: Node<'d>, _: &mut Problems) -> Result<Option<Self>, OtherType> {
                match node.value() {
                    $accepted => Ok(Some($name(Slot::new(node)))),
                    _ => Err(OtherType),
                }
            }
        }
    };
}

collection!(List, Shape::List, Value::List);
collection!(
    /// A table whose keys the author chooses.
    Table, Shape::Table, Value::Table
);

/// Declares an enum that is decoded as the first of its variants whose type fits.
macro_rules! either {
    ($(#[$doc:meta])* $name:ident$(<$life:lifetime $(, $parameter:ident)?>)? { $($variant:ident($type:ty),)* } $(as $wrapper:path)?) => {
        $(#[$doc])*
        pub(crate) enum $name$(<$life $(, $parameter)?>)? {
            $($variant($type),)*
        }

        impl<'d $($(, $parameter: Decode<'d>)?)?> Decode<'d> for $name$(<$life $(, $parameter)?>)? {
            fn shape() -> Shape {
                let shape: fn() -> Shape = || Shape::Either(vec![$(<$type>::shape()),*]);
                $(let shape = || $wrapper(shape);)?
                shape()
            }

            #[inline]
            fn try_decode(node: Node<'d>, problems: &mut Problems) -> Result<Option<Self>, OtherType> {
                $(if let Ok(decoded) = <$type>::try_decode(node, problems) {
                    return Ok(decoded.map(Self::$variant));
                })*
                Err(OtherType)
            }
        }
    };
}
pub(super) use either;

/// A list, whose brackets may be left out around a single string.
pub(crate) struct OneOrMore<'d, T>(Slot<'d, T>);

impl<'d, T: Decode<'d>> OneOrMore<'d, T> {
    pub(crate) fn iter(self) -> impl Iterator<Item = Slot<'d, T>> + Clone {
        let node = self.0.node;
        let single = (node.value() != Value::List).then_some(node);
        single.into_iter().chain(node.children()).map(Slot::new)
    }
}

impl<'d, T: Decode<'d>> Decode<'d> for OneOrMore<'d, T> {
    fn shape() -> Shape {
        Shape::Either(vec![T::shape(), Shape::List(T::shape)])
    }

    fn try_decode(node: Node<'d>, _: &mut Problems) -> Result<Option<Self>, OtherType> {
        match node.value() {
            Value::List | Value::String(_) => Ok(Some(OneOrMore(Slot::new(node)))),
            _ => Err(OtherType),
        }
    }
}

pub(crate) type Strings<'d> = OneOrMore<'d, Str<'d>>;

/// A record that shares its place with tables of another sort, and is known by some of its keys.
pub(crate) trait Telltale {
    const KEYS: &[&str];
}

/// A table that has one of the record's telltale keys. Any other is of another type.
pub(crate) struct Recognised<R>(pub(crate) R);

impl<'d, R: Decode<'d> + Telltale> Decode<'d> for Recognised<R> {
    fn shape() -> Shape {
        R::shape()
    }

    #[inline]
    fn try_decode(node: Node<'d>, problems: &mut Problems) -> Result<Option<Self>, OtherType> {
        match node.value() == Value::Table && node.children().any(|it| R::KEYS.contains(&it.key()))
        {
            true => Ok(R::try_decode(node, problems)?.map(Recognised)),
            false => Err(OtherType),
        }
    }
}

/// A table whose keys are fixed. [`record!`] implements it.
pub(crate) trait Record<'d>: Default {
    const REQUIRED: &'static [&'static str];

    fn record_shape() -> RecordShape;

    /// Keeps `entry`, and gives any entry that had its key before. `Err` for an unknown key.
    fn take(&mut self, key: &str, entry: Node<'d>) -> Result<Option<Node<'d>>, OtherType>;
}

pub(super) fn decode_record<'d, R: Record<'d>>(
    table: Node<'d>,
    problems: &mut Problems,
) -> Result<Option<R>, OtherType> {
    if table.value() != Value::Table {
        return Err(OtherType);
    }
    let mut record = R::default();
    let mut shape = None;
    let mut misspelled = Vec::new();
    for entry in table.children() {
        match record.take(entry.key(), entry) {
            Ok(None) => {}
            Ok(Some(first)) => problems.push(duplicate_key(
                entry.key(),
                entry.key_span(),
                Some(first.key_span()),
                entry.removal(),
            )),
            Err(OtherType) => {
                let shape = shape.get_or_insert_with(R::record_shape);
                problems.push(shape.unknown_key(entry, problems));
                misspelled.extend(shape.meant_by(entry.key()));
                // Under a misspelled `[rooms]` stand ids that the rest of the world refers to.
                entry
                    .children()
                    .for_each(|child| problems.excuse(child.key()));
            }
        }
    }
    for key in R::REQUIRED {
        if table.get(key).is_none() && !misspelled.contains(key) {
            problems.push(R::record_shape().missing_key(table, key));
        }
    }
    Ok(Some(record))
}

/// Declares a table with fixed keys: a struct of slots, its decoder and its shape. The comment on
/// each key is its description in the schema. `..name: Other` takes in the keys of another record.
macro_rules! record {
    (
        $name:ident, $noun:literal $(, requires $required:tt)? {
            $(..$part:ident: $part_type:ident,)*
            $($(#[doc = $doc:literal])+ $($key:literal)|+ => $field:ident: $type:ty,)*
        }
    ) => {
        #[derive(Default)]
        pub(crate) struct $name<'d> {
            $(pub(crate) $part: $part_type<'d>,)*
            $($(#[doc = $doc])+ pub(crate) $field: Option<Slot<'d, $type>>,)*
        }

        impl<'d> Record<'d> for $name<'d> {
            const REQUIRED: &'static [&'static str] = [$(&$required as &[&str],)? &[]][0];

            fn record_shape() -> RecordShape {
                let own = vec![$(KeyShape {
                    spellings: &[$($key),+],
                    description: concat!($($doc),+),
                    shape: <$type>::shape,
                }),*];
                let keys = [$($part_type::record_shape().keys,)* own].into_iter().flatten().collect();
                RecordShape {
                    noun: $noun,
                    keys,
                    required: Self::REQUIRED,
                }
            }

            #[inline]
            fn take(&mut self, key: &str, entry: Node<'d>) -> Result<Option<Node<'d>>, OtherType> {
                match key {
                    $($($key)|+ => Ok(self.$field.replace(Slot::new(entry)).map(|slot| slot.node)),)*
                    _ => Err(OtherType)$(.or_else(|OtherType| self.$part.take(key, entry)))*,
                }
            }
        }

        impl<'d> Decode<'d> for $name<'d> {
            fn shape() -> Shape {
                Shape::Record(Self::record_shape())
            }

            fn try_decode(node: Node<'d>, problems: &mut Problems) -> Result<Option<Self>, OtherType> {
                decode_record(node, problems)
            }
        }
    };
}
pub(super) use record;

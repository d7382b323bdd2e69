//! Several things in one phrase: "a lamp, three coins and a crate".

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::{Value, Voice};
use crate::adventure::View;
use crate::lang::catalogue::{Message, prose};
use crate::lang::{Article, Case, Gender, Inflection, Morphology, NameForm, Pack};
use crate::world::{Thing, ThingId};

/// Of the things that share a name, one is compared with only so many sorts before it.
const MOST_NAMESAKES: usize = 16;

/// Things that are alike, by the first of them.
#[derive(Clone, Copy)]
pub(crate) struct Group<'a> {
    pub(super) id: ThingId,
    pub(super) thing: &'a Thing,
    count: usize,
}

/// Scenery and parts are left out.
pub(super) fn groups<'a>(
    view: View<'a>,
    voice: Voice<'_>,
    things: impl Iterator<Item = ThingId>,
) -> Vec<Group<'a>> {
    grouped(view, voice, things.filter(|&id| view.is_on_lists(id)))
}

pub(super) fn grouped<'a>(
    view: View<'a>,
    voice: Voice<'_>,
    things: impl Iterator<Item = ThingId>,
) -> Vec<Group<'a>> {
    let mut groups = Vec::<Group<'a>>::new();
    let mut by_name = FxHashMap::<String, Vec<usize>>::default();
    for id in things {
        let thing = &view.world.things[id];
        let namesakes = by_name.entry(voice.text(&thing.name)).or_default();
        let mut latest = namesakes.iter().rev().take(MOST_NAMESAKES);
        match latest.find(|&&group| view.are_alike(groups[group].id, id)) {
            Some(&group) => groups[group].count += 1,
            None => {
                namesakes.push(groups.len());
                groups.push(Group {
                    id,
                    thing,
                    count: 1,
                });
            }
        }
    }
    groups
}

impl Voice<'_> {
    /// Each thing has the indefinite article, unless another is asked for.
    pub(super) fn write_groups(self, groups: &[Group<'_>], asked: &Inflection, into: &mut String) {
        let each = Inflection {
            article: asked.article.or(Some(Article::Indefinite)),
            capital: false,
            ..asked.clone()
        };
        match (&asked.agreeing, groups) {
            (Some(words), [first, ..]) => {
                let text = self.text(&first.thing.name);
                let (name, morphology) = self.grammar_of(Some(first.thing), &text);
                let mut agreement = (morphology.agreement)(&name);
                agreement.is_plural |= first.count > 1;
                agreement.is_plural |= groups.len() > 1 && !morphology.agrees_with_nearest;
                if (morphology.counts_in_genitive)(first.count) {
                    (agreement.is_plural, agreement.gender) = (false, Some(Gender::Neuter));
                }
                into.push_str(agreement.pick(words));
            }
            _ => self.write_series(groups, &prose::AND, into, |group, into| match group.count {
                1 => self.write_inflected(&Value::Thing(group.thing), &each, into),
                _ => self.write_counted(group, asked.case, into),
            }),
        }
    }

    fn write_counted(self, group: &Group<'_>, mut case: Case, into: &mut String) {
        let text = self.text(&group.thing.name);
        let (name, morphology): (_, &Morphology) = self.grammar_of(Some(group.thing), &text);
        let agreement = (morphology.agreement)(&name);
        let position = match agreement.gender {
            _ if agreement.is_plural => 2,
            Some(Gender::Masculine) => 0,
            _ => 1,
        };
        let numerals = |pack: &Pack| pack.numerals.get(&group.count.to_string());
        let numeral = Pack::of(self.language)
            .and_then(|pack| numerals(pack).nth(position).or(numerals(pack).next()));
        let _ = match numeral {
            Some(numeral) => write!(into, "{numeral} "),
            None => write!(into, "{} ", group.count),
        };
        if (morphology.counts_in_genitive)(group.count) {
            case = Case::Genitive;
        }
        let form = NameForm {
            case,
            is_several: true,
        };
        self.write_form(Some(group.thing), &text, form, into);
    }

    /// "one, two and three", where `last_joint` words the "and".
    pub(super) fn write_series<T>(
        self,
        entries: &[T],
        last_joint: &Message,
        into: &mut String,
        write: impl Fn(&T, &mut String),
    ) {
        for (position, entry) in entries.iter().enumerate() {
            if position > 0 && position + 1 == entries.len() {
                into.push(' ');
                self.write_message(last_joint, &[], into);
                into.push(' ');
            } else if position > 0 {
                into.push_str(", ");
            }
            write(entry, into);
        }
    }
}

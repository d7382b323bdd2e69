//! Puts a name into a sentence: its article, its case, and the words that agree with it.

use super::{LONGEST_REPLY, Value, Voice};
use crate::lang::{Case, Inflection, Morphology, Name, NameForm, Register};
use crate::world::logic::Text;
use crate::world::{Language, Thing};

/// In bytes. A longer name is no phrase that could be declined, and stays as it is.
const LONGEST_INFLECTED: usize = 200;

impl Voice<'_> {
    pub(super) fn write_inflected(self, value: &Value<'_>, asked: &Inflection, into: &mut String) {
        if into.len() > LONGEST_REPLY {
            return;
        }
        let start = into.len();
        let is_plain = asked.article.is_none() && asked.agreeing.is_none();
        match value {
            Value::Things(groups) => self.write_groups(groups, asked, into),
            _ if is_plain && asked.case == Case::Nominative => self.write_value(Some(value), into),
            _ => {
                self.write_value(Some(value), into);
                let text = into.split_off(start);
                self.write_phrase(value, &text, asked, into);
            }
        }
        if asked.capital {
            capitalise(into, start);
        }
    }

    fn write_phrase(self, value: &Value<'_>, text: &str, asked: &Inflection, into: &mut String) {
        let thing = match value {
            Value::Thing(thing) => Some(*thing),
            Value::Number(_) | Value::Str(_) | Value::Text(_) | Value::Things(_) => None,
        };
        let (name, morphology) = self.grammar_of(thing, text);
        if let Some(words) = &asked.agreeing {
            return into.push_str((morphology.agreement)(&name).pick(words));
        }
        let article = asked
            .article
            .map_or("", |it| (morphology.article)(it, &name));
        if !article.is_empty() {
            into.extend([article, " "]);
        }
        let start = into.len();
        let form = NameForm {
            case: asked.case,
            is_several: false,
        };
        self.write_form(thing, text, form, into);
        if form.case != Case::Nominative {
            (Morphology::of(self.language).link)(into, start);
        }
    }

    /// `text` is the name as it stands now.
    pub(super) fn write_form(
        self,
        thing: Option<&Thing>,
        text: &str,
        mut form: NameForm,
        into: &mut String,
    ) {
        let (name, morphology) = self.grammar_of(thing, text);
        if !morphology.has_cases {
            form.case = Case::Nominative;
        }
        let given = thing.and_then(|thing| {
            let mut forms = thing.grammar.as_ref()?.forms.iter();
            let (_, given) = forms.find(|(own, _)| *own == form)?;
            given.get(self.language_of(&thing.name))
        });
        match given {
            Some(given) => into.push_str(given),
            None if form == NameForm::default() || text.len() > LONGEST_INFLECTED => {
                into.push_str(text)
            }
            None => into.push_str(&(morphology.inflect)(&name, form)),
        }
    }

    pub(super) fn grammar_of<'t>(
        self,
        thing: Option<&'t Thing>,
        text: &'t str,
    ) -> (Name<'t>, &'static Morphology) {
        let mut name = Name {
            text,
            is_alive: thing.is_some_and(Thing::receives_gifts),
            ..Name::default()
        };
        if self.about.register == Register::Format1 {
            // Format 1 guesses nothing, and its articles are English in every language.
            name.is_plural = Some(false);
            return (name, Morphology::of(Language::ENGLISH));
        }
        let language = thing.map_or(self.language, |thing| self.language_of(&thing.name));
        if let Some(grammar) = thing.and_then(|thing| thing.grammar.as_ref()) {
            let gender = grammar.gender.get(language);
            name.is_plural = grammar.plural.get(language).copied();
            name.gender = gender.map(|(gender, _)| *gender);
            name.is_animate = gender.and_then(|(_, is_animate)| *is_animate);
            name.pronoun = grammar.pronoun.get(language).copied();
            name.article = grammar.article.get(language).map(|article| &**article);
        }
        (name, Morphology::of(language))
    }

    /// The language that a name is shown in, which is not that of play if the world lacks that.
    fn language_of(self, name: &Text) -> Language {
        let is_spoken = |language: Language| language == self.language;
        match name {
            Text::ByLanguage(entries) if !entries.iter().any(|entry| is_spoken(entry.0)) => {
                entries[0].0
            }
            _ if self.about.languages.iter().copied().any(is_spoken) => self.language,
            _ => self.about.languages[0],
        }
    }
}

pub(super) fn capitalise(text: &mut String, start: usize) {
    if let Some(first) = text[start..].chars().next() {
        let capital = first.to_uppercase().to_string();
        text.replace_range(start..start + first.len_utf8(), &capital);
    }
}

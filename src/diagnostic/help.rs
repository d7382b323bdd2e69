//! What to do about a problem: in words and, where the words name a change, as that change.

use std::borrow::Cow;

use super::{Edit, Fix, Quoted, Sources, Span, closest, correction, did_you_mean, suggest_or_list};

#[derive(Debug)]
pub(crate) struct Help {
    pub(super) text: Cow<'static, str>,
    /// Each is a fix by itself.
    pub(crate) changes: Vec<(Target, String)>,
}

/// What a change replaces.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    /// What the problem marks.
    Marked,
    Span(Span),
    /// The key of the string that is being parsed. The checker turns it into a span.
    Key,
}

/// Text to put in the place of a span.
pub(crate) type Change = (Span, String);

impl Help {
    pub(crate) fn new(text: impl Into<Cow<'static, str>>) -> Help {
        Help {
            text: text.into(),
            changes: Vec::new(),
        }
    }

    /// "Write `text`", in the place of what is marked.
    pub(crate) fn write(text: &str) -> Help {
        Help::new(format!("write {}", Quoted(text))).replacing(text)
    }

    /// The same, in the place of `span`.
    pub(crate) fn write_over(span: Span, text: &str) -> Help {
        Help::new(format!("write {}", Quoted(text))).changing(span, text)
    }

    /// "Did you mean `word`?"
    pub(crate) fn meant(word: &str) -> Help {
        Help::new(did_you_mean(word)).offering(word)
    }

    /// As [`Help::meant`], for a name that may look just like the one that is `written`.
    pub(crate) fn corrected(written: &str, meant: &str) -> Help {
        Help::new(correction(written, meant)).offering(meant)
    }

    /// The one of a few `choices` that was meant, or else all of them.
    pub(crate) fn one_of<'a>(word: &str, choices: impl Iterator<Item = &'a str> + Clone) -> Help {
        closest(word, choices.clone())
            .map_or_else(|| Help::new(suggest_or_list(word, choices)), Help::meant)
    }

    /// An author's name is a fix only if it needs no escapes in any sort of string.
    fn offering(self, name: &str) -> Help {
        match name.contains(|each: char| each.is_control() || "\"'\\".contains(each)) {
            true => self,
            false => self.replacing(name),
        }
    }

    pub(crate) fn replacing(self, text: impl Into<String>) -> Help {
        self.at(Target::Marked, text)
    }

    pub(crate) fn changing(self, span: Span, text: impl Into<String>) -> Help {
        self.at(Target::Span(span), text)
    }

    /// With a change, if one could be worked out.
    pub(crate) fn making(self, change: Option<Change>) -> Help {
        change
            .into_iter()
            .fold(self, |help, (span, text)| help.changing(span, text))
    }

    pub(crate) fn at(mut self, target: Target, text: impl Into<String>) -> Help {
        self.changes.push((target, text.into()));
        self
    }

    pub(super) fn take_fixes(&mut self, marked: Span, sources: &Sources) -> Vec<Fix> {
        let fix = |(target, text): (Target, String)| {
            let span = match target {
                Target::Span(span) => span,
                Target::Marked | Target::Key => marked,
            };
            let [old, new] = [sources.text(span), &text].map(|text| Quoted(text.trim_ascii()));
            let title = match (span.is_empty(), text.is_empty()) {
                (true, _) => format!("Add {new}"),
                (_, true) => format!("Remove {old}"),
                _ => format!("Replace {old} with {new}"),
            };
            let location = sources.locate(span);
            Fix {
                title,
                edits: vec![Edit { location, text }],
            }
        };
        self.changes.drain(..).map(fix).collect()
    }
}

impl From<&'static str> for Help {
    fn from(text: &'static str) -> Help {
        Help::new(text)
    }
}

impl From<String> for Help {
    fn from(text: String) -> Help {
        Help::new(text)
    }
}

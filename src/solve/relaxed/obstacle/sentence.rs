//! Joins clauses into a sentence.

/// Of a longer chain, only the start and the end are told.
const MOST_CLAUSES: usize = 12;

// The verbs that join in a way of their own.
pub(super) const IS_BEHIND: &str = "is behind";
pub(super) const IS_IN: &str = "is in";
pub(super) const NOTHING_BRINGS_ABOUT: &str = "nothing brings about";

pub(super) struct Clause {
    pub(super) subject: String,
    pub(super) verb: String,
    /// What the next clause may call "which".
    pub(super) object: Option<String>,
}

pub(super) fn sentence(mut clauses: Vec<Clause>) -> String {
    if clauses.len() > MOST_CLAUSES {
        clauses.drain(MOST_CLAUSES / 2..clauses.len() - MOST_CLAUSES / 2);
    }
    let mut text = String::new();
    let mut previous: Option<&Clause> = None;
    let mut was_relative = false;
    for clause @ Clause {
        subject,
        verb,
        object,
    } in &clauses
    {
        let leading_here = previous.filter(|previous| {
            previous.object.as_ref() == Some(subject) && previous.verb != IS_BEHIND
        });
        let is_relative = leading_here.is_some() && (!was_relative || object.is_none());
        let stop = if previous.is_some() { "; " } else { "" };
        text += &match leading_here {
            Some(previous) if previous.verb == IS_IN && verb == IS_BEHIND => ", behind".to_owned(),
            _ if is_relative => format!(", which {verb}"),
            _ if verb == NOTHING_BRINGS_ABOUT => {
                format!("{stop}{subject} is something that {verb}")
            }
            _ => format!("{stop}{subject} {verb}"),
        };
        text.extend(object.iter().flat_map(|object| [" ", object]));
        (previous, was_relative) = (Some(clause), is_relative);
    }
    text
}

//! What a world of any kind shows before its game.

use super::{Output, Style, Value, Voice};
use crate::lang::catalogue::story::BYLINE;

impl Voice<'_> {
    /// The title, the author and the introduction.
    pub(crate) fn title_page(self, output: &mut Output) {
        self.credits(output);
        output.paragraph();
        output.line(Style::Plain, |line| {
            self.marked().write_text(&self.about.intro, &[], line)
        });
        output.paragraph();
    }

    /// The title and the author.
    pub(crate) fn credits(self, output: &mut Output) {
        let about = self.about;
        output.line(Style::Heading, |line| {
            self.write_text(&about.title, &[], line)
        });
        if !about.author.is_empty() {
            self.say(output, Style::Aside, &BYLINE, &[Value::Text(&about.author)]);
        }
    }
}

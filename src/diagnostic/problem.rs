//! Problems as they are found: cheap to make, and turned into diagnostics at the end.

use rustc_hash::FxHashSet;

use super::{Code, Diagnostic, Help, Mark, Report, SHOWN, Severity, Sources, Span};

/// Past this many errors, or warnings, the rest are only counted.
const KEPT: usize = 250_000;
/// Past this many, nobody reads the help that is costly to find.
const FULLY_EXPLAINED: usize = 200;
/// In bytes. A longer blind spot is taken to hold every word, which keeps a refusal quick.
const LONGEST_SEARCHED: usize = 1 << 20;

#[derive(Debug)]
pub(crate) struct Problem {
    pub(crate) code: Code,
    pub(crate) span: Span,
    pub(crate) message: String,
    pub(crate) help: Option<Help>,
    related: Option<(Span, &'static str)>,
    unknown: Option<UnknownName>,
}

/// A name that stands for nothing. Searching for what was meant is left until it is to be shown.
#[derive(Debug)]
pub(crate) struct UnknownName {
    pub(crate) name: Box<str>,
    /// The sorts of name that would do, as bits that only the checker understands.
    pub(crate) wanted: u32,
}

impl Problem {
    pub(crate) fn new(code: Code, span: Span, message: impl Into<String>) -> Problem {
        Problem {
            code,
            span,
            message: message.into(),
            help: None,
            related: None,
            unknown: None,
        }
    }

    pub(crate) fn help(self, help: impl Into<Help>) -> Problem {
        self.help_if(Some(help))
    }

    /// Replaces the help, if there is better.
    pub(crate) fn help_if(mut self, help: Option<impl Into<Help>>) -> Problem {
        self.help = help.map(Into::into).or(self.help);
        self
    }

    /// Points at a second place, such as the first use of an id.
    pub(crate) fn related(mut self, span: Span, label: &'static str) -> Problem {
        self.related = Some((span, label));
        self
    }

    pub(crate) fn unknown(mut self, name: &str, wanted: u32) -> Problem {
        self.unknown = Some(UnknownName {
            name: name.into(),
            wanted,
        });
        self
    }
}

/// Text that a syntax error has spoiled, so that whatever else seems wrong there may be an echo.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BlindSpot {
    /// Where the table starts that the text belongs to. It may seem to lack a key.
    pub(crate) table_start: u32,
    pub(crate) span: Span,
}

#[derive(Debug, Default)]
pub(crate) struct Problems {
    found: Vec<Problem>,
    errors: usize,
    warnings: usize,
    /// Errors that were not reported, since they may follow from another.
    echoes: usize,
    /// In the order of the text, and apart from each other.
    blind_spots: Vec<BlindSpot>,
    excused_names: FxHashSet<Box<str>>,
    excuses_every_name: bool,
    may_have_lost_anything: bool,
    silenced: Vec<Code>,
    /// Warnings that were not reported.
    silenced_count: usize,
    pub(crate) bad_settings: Vec<super::BadSetting>,
}

impl Problems {
    pub(crate) fn push(&mut self, problem: Problem) {
        let is_error = problem.code.severity() == Severity::Error;
        if self.may_be_an_echo(&problem) || self.silenced.contains(&problem.code) {
            self.echoes += usize::from(is_error);
            self.silenced_count += usize::from(!is_error);
            return;
        }
        let count = if is_error {
            &mut self.errors
        } else {
            &mut self.warnings
        };
        *count += 1;
        if *count <= KEPT {
            self.found.push(problem);
        }
    }

    /// Whether further errors are too many to keep, so that wording them would be a waste.
    pub(crate) fn only_counts(&self) -> bool {
        self.errors >= KEPT
    }

    pub(crate) fn count_silenced(&mut self) {
        self.silenced_count += 1;
    }

    /// The result of a costly search for help, unless there are too many problems like `code` already.
    pub(crate) fn search<T>(&self, code: Code, help: impl FnOnce() -> Option<T>) -> Option<T> {
        let count = match code.severity() {
            Severity::Error => self.errors(),
            Severity::Warning => self.warnings + self.silenced_count,
        };
        (count < FULLY_EXPLAINED).then(help).flatten()
    }

    fn may_be_an_echo(&self, problem: &Problem) -> bool {
        let at = problem.span.start;
        let next = self.blind_spots.partition_point(|spot| spot.span.end < at);
        let is_a_lack = matches!(
            problem.code,
            Code::MissingKey | Code::NoStart | Code::MissingTranslation
        );
        let covers =
            |spot: &BlindSpot| spot.span.start <= at || (is_a_lack && spot.table_start <= at);
        let is_excused = |unknown: &UnknownName| {
            self.excuses_every_name || self.excused_names.contains(&unknown.name)
        };
        self.blind_spots.get(next).is_some_and(covers)
            || problem.unknown.as_ref().is_some_and(is_excused)
    }

    /// Stops reporting problems in the spot, and references to any word of its `text`.
    pub(crate) fn overlook(&mut self, spot: BlindSpot, text: &str) {
        self.blind_spots.push(spot);
        if text.len() > LONGEST_SEARCHED {
            self.may_have_lost_anything = true;
            return self.excuse_every_name();
        }
        text.split(|character: char| !character.is_alphanumeric() && character != '_')
            .for_each(|word| self.excuse(word));
    }

    /// Stops reporting references to a name that an earlier error kept from being declared.
    pub(crate) fn excuse(&mut self, name: &str) {
        if self.excused_names.len() >= KEPT {
            self.excuse_every_name();
        } else if !self.excused_names.contains(name) {
            self.excused_names.insert(name.into());
        }
    }

    pub(crate) fn excuse_every_name(&mut self) {
        self.excuses_every_name = true;
    }

    /// Whether `key` may be written in a part of the text that could not be read.
    pub(crate) fn may_have_lost(&self, key: &str) -> bool {
        self.may_have_lost_anything
            || (!self.blind_spots.is_empty() && self.excused_names.contains(key))
    }

    /// How many of the problems so far have one of these codes.
    pub(crate) fn count_of(&self, codes: &[Code]) -> usize {
        self.found
            .iter()
            .filter(|problem| codes.contains(&problem.code))
            .count()
    }

    /// Drops the warnings with these codes, both those found and those to come.
    pub(crate) fn silence(&mut self, codes: Vec<Code>) {
        self.warnings -= self.count_of(&codes);
        self.found.retain(|problem| !codes.contains(&problem.code));
        self.silenced = codes;
    }

    /// How many errors were met, reported or not. A step went well if it leaves this unchanged.
    pub(crate) fn errors(&self) -> usize {
        self.errors + self.echoes
    }

    /// `suggest` gives the name that was probably meant.
    pub(crate) fn into_report(
        mut self,
        sources: &Sources,
        mut suggest: impl FnMut(&UnknownName) -> Option<String>,
    ) -> Report {
        if self.found.is_empty() {
            return Report::default();
        }
        self.found.sort_by_key(|problem| {
            (
                problem.code.severity() != Severity::Error,
                problem.span.start,
            )
        });
        let diagnose = |(position, problem): (usize, Problem)| {
            let is_shown = position < SHOWN;
            let mark = |span| Mark {
                location: sources.locate(span),
                excerpt: is_shown.then(|| Box::new(sources.excerpt(span))),
            };
            let unknown = problem.unknown.filter(|_| is_shown);
            let meant = unknown
                .and_then(|unknown| Some(Help::corrected(&unknown.name, &suggest(&unknown)?)));
            let mut help = meant.or(problem.help);
            let fixes = help
                .as_mut()
                .map(|help| help.take_fixes(problem.span, sources));
            Diagnostic {
                code: problem.code,
                message: problem.message,
                help: help.map(|help| help.text),
                mark: mark(problem.span),
                related: (problem.related).map(|(span, label)| (label, Box::new(mark(span)))),
                fixes: fixes.unwrap_or_default(),
            }
        };
        Report {
            diagnostics: self.found.into_iter().enumerate().map(diagnose).collect(),
            errors: self.errors,
            warnings: self.warnings,
            bad_settings: self.bad_settings,
        }
    }
}

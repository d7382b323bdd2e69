//! The name of each sort of problem. Scripts and `allow` depend on these, so none may change.

/// Whether a diagnostic stops a world from being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The world is refused.
    Error,
    /// The world plays, but perhaps not as its author meant.
    Warning,
}

impl Severity {
    /// `error` or `warning`.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

macro_rules! codes {
    ($($severity:ident { $($code:ident $name:literal)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Code {
            $($($code,)*)*
        }

        impl Code {
            pub(crate) const ALL: &[Code] = &[$($(Code::$code,)*)*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $($(Code::$code => $name,)*)*
                }
            }

            pub(crate) fn severity(self) -> Severity {
                match self {
                    $($(Code::$code)|* => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    Error {
        UnreadableFile "unreadable-file"
        UnknownExtension "unknown-extension"
        WrongEncoding "wrong-encoding"
        EmptyFile "empty-file"
        TooLarge "too-large"
        TooDeep "too-deep"
        Syntax "syntax"
        CurlyQuotes "curly-quotes"
        DuplicateKey "duplicate-key"
        NewerFormat "newer-format"
        NeedsFormat "needs-format"
        UnknownKey "unknown-key"
        MissingKey "missing-key"
        WrongType "wrong-type"
        OutOfRange "out-of-range"
        InvalidValue "invalid-value"
        ConflictingKeys "conflicting-keys"
        BadInclude "bad-include"
        IncludeOutsideFolder "include-outside-folder"
        IncludeCycle "include-cycle"
        InvalidId "invalid-id"
        DuplicateId "duplicate-id"
        UnknownId "unknown-id"
        WrongSort "wrong-sort"
        NoStart "no-start"
        DuplicateExit "duplicate-exit"
        NowhereToPlace "nowhere-to-place"
        ContainerCycle "container-cycle"
        TwoMonsters "two-monsters"
        UnplaceableMonsters "unplaceable-monsters"
        TwoWeapons "two-weapons"
        BadCondition "bad-condition"
        BadEffect "bad-effect"
        BadPattern "bad-pattern"
        BadPlaceholder "bad-placeholder"
        AlreadyWon "already-won"
    }
    Warning {
        UnreachableRoom "unreachable-room"
        DeadEndRoom "dead-end-room"
        NoWinningEnding "no-winning-ending"
        UnusedEnding "unused-ending"
        NeverAppears "never-appears"
        TooHeavy "too-heavy"
        OverloadedPlayer "overloaded-player"
        NeverUnlocked "never-unlocked"
        MissingTranslation "missing-translation"
        UnlistedLanguage "unlisted-language"
        HiddenWord "hidden-word"
        UnreadVariable "unread-variable"
        UnsetVariable "unset-variable"
        HiddenRule "hidden-rule"
        NeverRuns "never-runs"
        NeverTrue "never-true"
        LookalikeId "lookalike-id"
        ReusedId "reused-id"
        HiddenKeyword "hidden-keyword"
        NoEffect "no-effect"
    }
}

impl Code {
    pub(crate) fn warnings() -> impl Iterator<Item = Code> + Clone {
        let all = Code::ALL.iter().copied();
        all.filter(|code| code.severity() == Severity::Warning)
    }
}

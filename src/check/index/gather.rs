//! Builds an index from what the checker meets on its usual way through a world.

use rustc_hash::FxHashMap;

use super::{Index, Mention, Symbol, names_of};
use crate::check::checker::{Checker, Reading};
use crate::check::names::{Namespace, Reference, Sorts, sort};
use crate::check::parse::{Token, with_small_initial};
use crate::diagnostic::{Code, Problems, Sources, Span};
use crate::format::{Document, Input, Node, Value};
use crate::world::{Compass, Edition, Verb};

impl Index {
    pub(crate) fn of(input: Input<'_>) -> Index {
        Index::with_definitions(&Document::salvage(input)).0
    }

    /// Also gives each entry that defines a symbol, after the symbol's position.
    pub(super) fn with_definitions(document: &Document) -> (Index, Vec<(usize, Node<'_>)>) {
        let files = document.files.iter().filter(|(_, span)| !span.is_empty());
        let mut gatherer = Gatherer {
            sources: &document.sources,
            symbols: Vec::new(),
            positions: FxHashMap::default(),
            keys: FxHashMap::default(),
            mentions: Vec::new(),
            definitions: Vec::new(),
        };
        let mut edition = Edition::One;
        let is_board = |kind: Node<'_>| matches!(kind.value(), Value::String("ludo" | "tictactoe"));
        if let Some(root) = document
            .root()
            .filter(|root| !root.get("kind").is_some_and(is_board))
        {
            let mut checker = Checker::new(root, Problems::default());
            checker.readings = Some(Vec::new());
            checker.adventure();
            edition = checker.edition;
            gatherer.add_keys(&checker, document);
            (checker.readings.into_iter().flatten()).for_each(|reading| gatherer.add_uses(reading));
        }
        // A key may be met twice, and a broken one with two ranges.
        let mut mentions = gatherer.mentions;
        mentions.sort_by_key(|mention| mention.span.start);
        mentions
            .dedup_by(|later, first| later.span.start < first.span.end.max(first.span.start + 1));
        let index = Index {
            edition,
            files: files
                .map(|(_, span)| document.sources.file_at(span.start).0.to_string())
                .collect(),
            symbols: gatherer.symbols,
            mentions,
        };
        (index, gatherer.definitions)
    }
}

type Name<'d> = (Namespace, &'d str);

struct Gatherer<'d> {
    sources: &'d Sources,
    symbols: Vec<Symbol>,
    positions: FxHashMap<Name<'d>, usize>,
    /// By where each key that names a symbol starts: its name, and whether it defines it.
    keys: FxHashMap<Span, (Name<'d>, bool)>,
    mentions: Vec<Mention>,
    definitions: Vec<(usize, Node<'d>)>,
}

impl<'d> Gatherer<'d> {
    fn add_keys(&mut self, checker: &Checker<'d>, document: &'d Document) {
        let mut keys = naming_keys(checker);
        keys.sort_by_key(|(node, ..)| node.key_span());
        for &(node, namespace, sorts) in &keys {
            let name = (namespace, node.key());
            self.keys.insert(node.key_span(), (name, sorts != 0));
            if sorts != 0 && !self.positions.contains_key(&name) {
                self.positions.insert(name, self.symbols.len());
                self.symbols.push(self.symbol(node, sorts));
            }
            if sorts != 0 {
                self.definitions.push((self.positions[&name], node));
            }
        }
        let firsts = keys.iter().map(|(node, ..)| (*node, node.key_span()));
        for (node, span) in firsts.chain(document.repeated_keys()) {
            if let Some(&(name, is_definition)) = self.keys.get(&node.key_span()) {
                let properties = sort::FLAG_PROPERTY | sort::NUMBER_PROPERTY;
                let accepts = match node.value() {
                    _ if is_definition => 0,
                    Value::Flag(_) | Value::Whole(_) => properties,
                    _ => sort::THING,
                };
                let span = self.unquoted(span);
                let before = self.sources.text(Span {
                    start: 0,
                    ..span.before()
                });
                let is_bare = !before.ends_with(['"', '\'']);
                self.add(span, name, is_definition, accepts).is_bare = is_bare;
            }
        }
    }

    fn symbol(&self, node: Node<'d>, sorts: Sorts) -> Symbol {
        let key = node.key_span();
        let (_, file) = self.sources.file_at(key.start);
        let end = last_offset(node, file.end).max(key.end);
        Symbol {
            name: node.key().to_owned(),
            sort: names_of(sorts).next().unwrap_or_default(),
            location: self.sources.locate(self.unquoted(key)),
            extent: self.sources.locate(Span { end, ..key }),
            sorts,
        }
    }

    fn unquoted(&self, key: Span) -> Span {
        match self.sources.text(key).as_bytes() {
            [b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\''] => {
                key.part(1..1 + inside.len())
            }
            _ => key,
        }
    }

    fn add_uses(&mut self, mut reading: Reading<'d>) {
        let text = reading.string.text;
        if let Some(grammar) = reading.broken {
            let unread = self.known_names_in(text, grammar);
            reading.references.extend(unread);
        }
        reading
            .references
            .sort_by_key(|reference| reference.span.start);
        let (mut span_within, mut end) = (reading.string.node.spans_within(), None);
        let is_bare = !reading.string.node.source().contains(['"', '\'']);
        for Reference {
            span,
            namespace,
            accepts,
            is_capitalised,
        } in reading.references
        {
            if end.is_none_or(|end| span.start >= end) {
                end = Some(span.end.max(span.start + 1));
                let written = &text[span.range()];
                let small = is_capitalised.then(|| with_small_initial(written));
                let name = (namespace, small.as_deref().unwrap_or(written));
                let mention = self.add(span_within(span.range()), name, false, accepts);
                (mention.is_bare, mention.is_capitalised) = (is_bare, is_capitalised);
            }
        }
    }

    /// Every word of a string that names something, for those past a mistake that the parser left.
    fn known_names_in(&self, text: &'d str, grammar: Code) -> Vec<Reference> {
        let namespaces: &[Namespace] = match grammar {
            Code::BadPattern => &[Namespace::Id, Namespace::Topic, Namespace::Exit],
            _ => &[Namespace::Id],
        };
        let is_prose = grammar == Code::BadPlaceholder;
        let (mut token, mut is_in_braces, mut found) = (Token::first(text, 0), false, Vec::new());
        while !token.is_end() {
            is_in_braces = match token.text {
                "{" => !is_in_braces,
                "}" => false,
                _ => is_in_braces,
            };
            let known = |&namespace: &Namespace| {
                Some((namespace, *self.positions.get(&(namespace, token.text))?))
            };
            if let Some((namespace, symbol)) = namespaces
                .iter()
                .find_map(known)
                .filter(|_| is_in_braces || !is_prose)
            {
                found.push(Reference {
                    span: token.span,
                    namespace,
                    accepts: self.symbols[symbol].sorts,
                    is_capitalised: false,
                });
            }
            token = Token::first(text, token.span.end as usize);
        }
        found
    }

    fn add(
        &mut self,
        span: Span,
        name: Name<'_>,
        is_definition: bool,
        accepts: Sorts,
    ) -> &mut Mention {
        let mention = Mention {
            location: self.sources.locate(span),
            symbol: self.positions.get(&name).copied(),
            is_definition,
            accepts,
            span,
            is_bare: false,
            is_capitalised: false,
        };
        self.mentions.push_mut(mention)
    }
}

/// Each entry whose key is a name, with the sorts that it defines. A topic that is named after a
/// thing defines nothing, and nor does an entry of `has`.
fn naming_keys<'d>(checker: &Checker<'d>) -> Vec<(Node<'d>, Namespace, Sorts)> {
    let (nodes, lexicon) = (&checker.nodes, &checker.lexicon);
    let entries = |table: Option<Node<'d>>| {
        table
            .into_iter()
            .flat_map(Node::children)
            .filter(|entry| !entry.is_element())
    };
    let rules = Vec::from_iter(entries(checker.root.get("rules")));
    let declared = [
        nodes.rooms.values(),
        nodes.regions.values(),
        nodes.things.values(),
        nodes.variables.values(),
        nodes.properties.iter(),
        nodes.endings.values(),
        rules.iter(),
    ];
    let mut keys = Vec::new();
    for &node in declared.into_iter().flatten() {
        keys.extend(
            checker
                .ids
                .get(node.key())
                .map(|meant| (node, Namespace::Id, meant.sorts)),
        );
    }
    // An entry that only amends a verb of the library does not own its id.
    let is_own = |verb: &Node<'d>| matches!(lexicon.verbs.get(verb.key()), Some(Verb::Own(_)));
    for verb in entries(checker.root.get("verbs")).filter(is_own) {
        keys.push((verb, Namespace::Verb, sort::VERB));
    }
    for exit in nodes
        .rooms
        .values()
        .flat_map(|room| entries(room.get("exits")))
    {
        if lexicon
            .directions
            .get(exit.key())
            .is_some_and(|&direction| Compass::of(direction).is_none())
        {
            keys.push((exit, Namespace::Exit, sort::DIRECTION));
        }
    }
    let owners = nodes.things.values().chain(nodes.rooms.values());
    let own_values = owners.flat_map(|owner| entries(owner.get("has")));
    keys.extend(own_values.map(|entry| (entry, Namespace::Id, 0)));
    for topic in nodes
        .things
        .values()
        .flat_map(|thing| entries(thing.get("topics")))
    {
        keys.push(match lexicon.subjects.contains_key(topic.key()) {
            true => (topic, Namespace::Topic, sort::SUBJECT),
            false => (topic, Namespace::Id, 0),
        });
    }
    keys
}

/// Where the last of a node's values ends, leaving out any that an override put past `limit`.
fn last_offset(node: Node<'_>, limit: u32) -> u32 {
    let own = Some(node.span().end).filter(|&end| end <= limit);
    let inner = node.children().map(|child| last_offset(child, limit));
    inner.chain(own).max().unwrap_or(0)
}

//! The tree that both syntaxes are read into: small nodes in one list, which point into the source.

use std::num::NonZeroU32;
use std::ops::Range;

use super::{LONGEST_KEY, MOST_VALUES, Syntax, strings};
use crate::diagnostic::{Sources, Span};

/// A world as written, with its includes and overrides merged in.
#[derive(Debug, Default)]
pub(crate) struct Document {
    pub(crate) sources: Sources,
    /// Each file by its path from the main file's folder. The main file is the first.
    pub(crate) files: Vec<(String, Span)>,
    pub(super) tree: Tree,
    pub(super) root: Option<NodeId>,
    /// Reads each file in the place of the strict readers, if the document is only for an index.
    pub(super) salvage: Option<Salvage>,
}

pub(super) type Salvage = fn(Syntax, &str, Span, &mut Tree) -> NodeId;

#[derive(Debug, Default)]
pub(super) struct Tree {
    nodes: Vec<Stored>,
    /// The strings that differ from their source, because of escapes.
    unescaped: String,
    /// TOML names a table again in each header or dotted key that adds to it. Only for an index.
    pub(super) repeated_keys: Vec<(NodeId, Span)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct NodeId(NonZeroU32);

/// A string: a span of the sources or, with the top bit of its start set, of `Tree::unescaped`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chars(Span);

const UNESCAPED: u32 = 1 << 31;

/// An element of a list has the list's key for its name, and an empty span.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Key {
    pub(super) name: Chars,
    pub(super) span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stored {
    pub(super) key: Key,
    pub(super) span: Span,
    pub(super) content: Content,
    pub(super) origin: Origin,
    next: Option<NodeId>,
}

/// How TOML made a node, which decides what may add to it later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// Written out whole.
    Value,
    Header,
    /// By the header of a table inside it.
    Implied,
    Dotted,
    /// The list of a `[[header]]`.
    Repeated,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Content {
    Flag(bool),
    Whole(i64),
    Fraction(f64),
    String(Chars),
    /// Something that no key takes: a date, or a value with a syntax error in it.
    Foreign,
    List(Children),
    Table(Children),
}

/// A linked list, so that includes and overrides can add to a table without moving it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Children {
    first: Option<NodeId>,
    last: Option<NodeId>,
}

impl Key {
    pub(super) fn of_element(self) -> Key {
        let span = Span::default();
        Key { span, ..self }
    }
}

impl Content {
    pub(super) const EMPTY_LIST: Content = Content::List(Children::NONE);
    pub(super) const EMPTY_TABLE: Content = Content::Table(Children::NONE);

    #[inline]
    fn children(self) -> Children {
        match self {
            Content::List(children) | Content::Table(children) => children,
            _ => Children::NONE,
        }
    }
}

impl Children {
    pub(super) const NONE: Children = Children {
        first: None,
        last: None,
    };
}

impl Chars {
    fn len(self) -> usize {
        (self.0.end - (self.0.start & !UNESCAPED)) as usize
    }

    /// Where in the sources the string stands letter for letter, if it does.
    pub(super) fn in_source(self) -> Option<Span> {
        (self.0.start & UNESCAPED == 0).then_some(self.0)
    }
}

impl Tree {
    pub(super) fn add(&mut self, key: Key, span: Span, content: Content) -> NodeId {
        let id = NodeId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32));
        self.nodes.push(Stored {
            key,
            span,
            content,
            origin: Origin::Value,
            next: None,
        });
        id
    }

    /// Whether it holds as many values as a world may have, besides the root.
    pub(super) fn is_full(&self) -> bool {
        self.nodes.len() > MOST_VALUES
    }

    /// The first key that is longer than a key may be.
    pub(super) fn overlong_key(&self) -> Option<Span> {
        let is_overlong = |key: &Key| key.name.len() > LONGEST_KEY && !key.span.is_empty();
        let mut keys = self.nodes.iter().map(|node| node.key);
        keys.find(is_overlong).map(|key| key.span)
    }

    pub(super) fn append(&mut self, children: &mut Children, child: NodeId) {
        self[child].next = None;
        match children.last.replace(child) {
            Some(last) => self[last].next = Some(child),
            None => children.first = Some(child),
        }
    }

    /// Adds `child` to the end of a table or a list, taking it out of the one that it was in.
    pub(super) fn adopt(&mut self, holder: NodeId, child: NodeId) {
        let mut content = self[holder].content;
        if let Content::List(children) | Content::Table(children) = &mut content {
            self.append(children, child);
            self[holder].content = content;
        }
    }

    /// Keeps `string`, at no cost if it is a slice of `text`, which stands at `file`.
    pub(super) fn keep(&mut self, string: &str, text: &str, file: Span) -> Chars {
        let offset = string.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        if offset < text.len() {
            return Chars(file.part(offset..offset + string.len()));
        }
        let start = self.unescaped.len();
        self.unescaped.push_str(string);
        Chars(Span {
            start: start as u32 | UNESCAPED,
            end: self.unescaped.len() as u32,
        })
    }

    /// The string, where `source` gives the text of a span.
    #[inline]
    fn string<'a>(&'a self, chars: Chars, source: impl FnOnce(Span) -> &'a str) -> &'a str {
        match chars.in_source() {
            Some(span) => source(span),
            None => &self.unescaped[(chars.0.start & !UNESCAPED) as usize..chars.0.end as usize],
        }
    }

    /// A node's key, while the file that it is in is still being read from `text`.
    #[inline]
    pub(super) fn key_in<'a>(&'a self, id: NodeId, text: &'a str, file: Span) -> &'a str {
        self.string(self[id].key.name, |span| {
            &text[(span.start - file.start) as usize..(span.end - file.start) as usize]
        })
    }

    #[inline]
    pub(super) fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        self.each(self[id].content.children())
    }

    pub(super) fn last_child(&self, id: NodeId) -> Option<NodeId> {
        self[id].content.children().last
    }

    pub(super) fn each(&self, children: Children) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(children.first, |&id| self[id].next)
    }
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Stored;

    #[inline]
    fn index(&self, id: NodeId) -> &Stored {
        &self.nodes[id.0.get() as usize - 1]
    }
}

impl std::ops::IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Stored {
        &mut self.nodes[id.0.get() as usize - 1]
    }
}

impl Document {
    pub(crate) fn root(&self) -> Option<Node<'_>> {
        self.root.map(|id| self.node(id))
    }

    /// Each further place where the key of a node is written.
    pub(crate) fn repeated_keys(&self) -> impl Iterator<Item = (Node<'_>, Span)> {
        let repeated = self.tree.repeated_keys.iter();
        repeated.map(|&(id, span)| (self.node(id), span))
    }

    pub(super) fn node(&self, id: NodeId) -> Node<'_> {
        Node { document: self, id }
    }

    #[inline]
    fn string(&self, chars: Chars) -> &str {
        self.tree.string(chars, |span| self.sources.text(span))
    }
}

/// A value of a document, with its key and its place.
#[derive(Clone, Copy)]
pub(crate) struct Node<'d> {
    pub(super) document: &'d Document,
    pub(super) id: NodeId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<'d> {
    Flag(bool),
    Whole(i64),
    /// Also a whole number that is too large for `Whole`.
    Fraction(f64),
    String(&'d str),
    Foreign,
    List,
    Table,
}

impl<'d> Node<'d> {
    #[inline]
    pub(super) fn stored(self) -> &'d Stored {
        &self.document.tree[self.id]
    }

    #[inline]
    pub(crate) fn key(self) -> &'d str {
        self.document.string(self.stored().key.name)
    }

    /// The key without its quotes, or the value if it has no key of its own.
    pub(crate) fn key_span(self) -> Span {
        let key = self.stored().key;
        match key.name.in_source() {
            _ if key.span.is_empty() => self.span(),
            Some(name) if !name.is_empty() => name,
            _ => key.span,
        }
    }

    /// Where the key is written, even for an element of its list, unless it has escapes.
    pub(crate) fn name_span(self) -> Option<Span> {
        self.stored().key.name.in_source()
    }

    pub(crate) fn is_element(self) -> bool {
        self.stored().key.span.is_empty()
    }

    pub(crate) fn span(self) -> Span {
        self.stored().span
    }

    /// The value as it is spelled in its file.
    pub(crate) fn source(self) -> &'d str {
        self.document.sources.text(self.span())
    }

    /// Where a range of this string's bytes stands in the source, past any escapes.
    pub(crate) fn span_within(self, range: Range<usize>) -> Span {
        self.spans_within()(range)
    }

    /// As [`Node::span_within`], for many ranges at the cost of one if they come in order.
    pub(crate) fn spans_within(self) -> impl FnMut(Range<usize>) -> Span {
        let mut cursor = strings::Cursor::default();
        move |range| match self.stored().content {
            Content::String(chars) => match chars.in_source() {
                Some(span) => span.part(range),
                None => self
                    .span()
                    .part(cursor.source_range(self.source(), self.syntax(), range)),
            },
            _ => self.span(),
        }
    }

    /// An override is in TOML.
    pub(crate) fn syntax(self) -> Syntax {
        let (file, _) = self.document.sources.file_at(self.span().start);
        Syntax::of(file).unwrap_or(Syntax::Toml)
    }

    #[inline]
    pub(crate) fn value(self) -> Value<'d> {
        match self.stored().content {
            Content::Flag(flag) => Value::Flag(flag),
            Content::Whole(number) => Value::Whole(number),
            Content::Fraction(number) => Value::Fraction(number),
            Content::String(chars) => Value::String(self.document.string(chars)),
            Content::Foreign => Value::Foreign,
            Content::List(_) => Value::List,
            Content::Table(_) => Value::Table,
        }
    }

    /// The entries of a table or the elements of a list, in the order of the file.
    pub(crate) fn children(self) -> impl Iterator<Item = Node<'d>> + Clone {
        self.document
            .tree
            .children(self.id)
            .map(move |id| self.document.node(id))
    }

    pub(crate) fn get(self, key: &str) -> Option<Node<'d>> {
        self.children()
            .find(|child| child.key() == key && !child.is_element())
    }
}

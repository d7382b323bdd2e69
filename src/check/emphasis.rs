//! `*italic*` and `**bold**`, as Markdown has them. An asterisk that pairs with none stays as it is.

use crate::world::logic::{Emphasis, Piece, Text};

enum Atom {
    Letter(char),
    Placeholder(Piece),
    Asterisks(Run),
}

#[derive(Default)]
struct Run {
    unpaired: usize,
    ends: Vec<Emphasis>,
    begins: Vec<Emphasis>,
}

pub(super) fn with_emphasis(text: Text) -> Text {
    let pieces = match text {
        Text::Plain(plain) => vec![Piece::Literal(plain)],
        Text::Template(pieces) => pieces.into(),
        other => return other,
    };
    let mut atoms = atoms_of(pieces);
    pair(&mut atoms);
    text_of(atoms)
}

fn atoms_of(pieces: Vec<Piece>) -> Vec<Atom> {
    let mut atoms = Vec::new();
    for piece in pieces {
        let Piece::Literal(text) = piece else {
            atoms.push(Atom::Placeholder(piece));
            continue;
        };
        for letter in text.chars() {
            match (letter, atoms.last_mut()) {
                ('*', Some(escape @ Atom::Letter('\\'))) => *escape = Atom::Letter('*'),
                ('*', Some(Atom::Asterisks(run))) => run.unpaired += 1,
                ('*', _) => atoms.push(Atom::Asterisks(Run {
                    unpaired: 1,
                    ..Run::default()
                })),
                _ => atoms.push(Atom::Letter(letter)),
            }
        }
    }
    atoms
}

fn pair(atoms: &mut [Atom]) {
    let mut openers = Vec::new();
    for position in 0..atoms.len() {
        let letter = |at: usize| match atoms.get(at) {
            Some(Atom::Letter(letter)) => *letter,
            Some(_) => 'a',
            None => ' ',
        };
        // Asterisks lean on a word, or on a mark that has no word on their other side.
        let leans = |inner: char, outer: char| {
            !inner.is_whitespace() && (inner.is_alphanumeric() || !outer.is_alphanumeric())
        };
        let (before, after) = (letter(position.wrapping_sub(1)), letter(position + 1));
        let (earlier, rest) = atoms.split_at_mut(position);
        let run = match &mut rest[0] {
            Atom::Asterisks(run) => run,
            Atom::Letter('\n') if after == '\n' => {
                openers.clear();
                continue;
            }
            _ => continue,
        };
        while run.unpaired > 0
            && leans(before, after)
            && let Some(Atom::Asterisks(opener)) = openers.last().map(|&at| &mut earlier[at])
        {
            let used = run.unpaired.min(opener.unpaired).min(2);
            let emphasis = [Emphasis::Italic, Emphasis::Bold][used - 1];
            (run.unpaired, opener.unpaired) = (run.unpaired - used, opener.unpaired - used);
            opener.begins.push(emphasis);
            run.ends.push(emphasis);
            if opener.unpaired == 0 {
                openers.pop();
            }
        }
        if run.unpaired > 0 && leans(after, before) {
            openers.push(position);
        }
    }
}

fn text_of(atoms: Vec<Atom>) -> Text {
    let (mut pieces, mut literal) = (Vec::new(), String::new());
    let mut add = |piece, literal: &mut String| {
        pieces
            .extend((!literal.is_empty()).then(|| Piece::Literal(std::mem::take(literal).into())));
        pieces.push(piece);
    };
    for atom in atoms {
        match atom {
            Atom::Letter(letter) => literal.push(letter),
            Atom::Placeholder(piece) => add(piece, &mut literal),
            Atom::Asterisks(run) => {
                (run.ends.into_iter()).for_each(|it| add(Piece::Toggle(it), &mut literal));
                literal.push_str(&"*".repeat(run.unpaired));
                (run.begins.into_iter()).for_each(|it| add(Piece::Toggle(it), &mut literal));
            }
        }
    }
    if pieces.is_empty() {
        return Text::Plain(literal.into());
    }
    pieces.extend((!literal.is_empty()).then(|| Piece::Literal(literal.into())));
    Text::Template(pieces.into())
}

//! `engine lsp`: the language server on standard input and output.

use std::io::{self, BufReader, BufWriter, IsTerminal, Write};

use clap::Args;

use super::failure::tell;
use super::{Failure, Outcome};
use crate::lsp::{self, Server, Stage};

#[derive(Args)]
pub(super) struct Arguments {
    /// Changes nothing; some editors pass it
    #[arg(long)]
    stdio: bool,
}

pub(super) fn run() -> Outcome {
    if io::stdin().is_terminal() {
        tell(
            "This is a language server, for an editor to start: see docs/editors.md. Ctrl-D ends it.\n",
        );
    }
    let mut input = BufReader::with_capacity(1 << 20, io::stdin().lock());
    let (mut output, mut server) = (BufWriter::new(io::stdout().lock()), Server::default());
    while let Some(body) = lsp::read(&mut input)? {
        server.receive(body);
        if input.buffer().trim_ascii().is_empty() {
            server.catch_up();
        }
        for message in server.outbox.drain(..) {
            lsp::write(&mut output, &message)?;
        }
        output.flush()?;
        if let Stage::Exited { was_shut_down } = server.stage {
            // The protocol asks for this exit code.
            return was_shut_down.then_some(()).ok_or(Failure::Rejected);
        }
    }
    Ok(())
}

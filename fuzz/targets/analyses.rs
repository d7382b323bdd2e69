#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};

// Only worlds that load are kept, so that the fuzzer spends its time beyond the checker.
fuzz_target!(|bytes: &[u8]| -> Corpus {
    if textovka::fuzzing::analyses(bytes) {
        Corpus::Keep
    } else {
        Corpus::Reject
    }
});

// A changed byte nearly always spoils a world. A word or a line from elsewhere in it often does not.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let ends_piece: fn(&u8) -> bool = match seed % 4 {
        0 => return fuzzer_mutate(data, size, max_size),
        1 => |&byte| byte == b'\n',
        _ => |&byte| !byte.is_ascii_alphanumeric() && byte != b'_',
    };
    let pieces = data[..size].chunk_by(|one, next| ends_piece(one) == ends_piece(next));
    let mut pieces = Vec::from_iter(pieces);
    let places = Vec::from_iter((0..pieces.len()).filter(|&at| !ends_piece(&pieces[at][0])));
    if !places.is_empty() {
        let [from, to] = [seed >> 2, seed >> 17].map(|bits| places[bits as usize % places.len()]);
        pieces[to] = pieces[from];
    }
    let mutant = pieces.concat();
    let size = mutant.len().min(max_size);
    data[..size].copy_from_slice(&mutant[..size]);
    size
});

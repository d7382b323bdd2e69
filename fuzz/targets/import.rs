#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| textovka::fuzzing::import(bytes));

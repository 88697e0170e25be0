#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| flipfive::commands::fuzzing::requests(bytes));

//! Runs the target that `PENTAFORM_FUZZ` names under libFuzzer.

#![no_main]

mod mutate;

use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

static NAME: LazyLock<String> =
    LazyLock::new(|| std::env::var("PENTAFORM_FUZZ").unwrap_or_default());

fuzz_target!(|bytes: &[u8]| {
    match NAME.as_str() {
        "schema" => pentaform_codegen::fuzz::schema(bytes),
        "template" => pentaform_codegen::fuzz::template(bytes),
        "path" => pentaform_runtime::fuzz::path(bytes),
        "wire" => pentaform_runtime::fuzz::wire(bytes),
        "terraform" => pentaform_provider_terraform::fuzz::terraform(bytes),
        "pulumi" => pentaform_provider_pulumi::fuzz::pulumi(bytes),
        other => panic!("there is no target {other:?}"),
    };
});

fuzz_mutator!(|buffer: &mut [u8], size: usize, limit: usize, seed: u32| {
    match mutate::by_structure(&NAME, &buffer[..size], seed) {
        Some(text) if text.len() <= limit => {
            buffer[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        _ => fuzzer_mutate(buffer, size, limit),
    }
});

//! Type encodings, against sizes that the System V ABI gives and against a simple model.

use std::alloc::Layout;

use isakit_abi::encoding::{Error, MAX_DEPTH, Type, signature};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn size_and_alignment(text: &str) -> (usize, usize) {
    let parsed = Type::parse(text.as_bytes()).unwrap();
    assert_eq!(parsed.text, text.as_bytes());
    (parsed.size, parsed.alignment)
}

#[test]
fn reads_what_clang_writes() {
    assert_eq!(size_and_alignment("{CGRect={CGPoint=dd}{CGSize=dd}}"), (32, 8));
    assert_eq!(size_and_alignment(r#"{Named="a"@"b"@"NSString""c"i}"#), (24, 8));
    assert_eq!(size_and_alignment("{Flags=b3b30c}"), (12, 4));
    assert_eq!(size_and_alignment("{pair<int, void (*)()>=i^?}"), (16, 8));
    assert_eq!(size_and_alignment(r#"@?<v@?@"NSError">"#), (8, 8));
    assert_eq!(size_and_alignment("r^{Opaque}"), (8, 8));
    assert_eq!(size_and_alignment("jD"), (32, 16));
}

#[test]
fn refuses_bad_encodings() {
    let error = |text: &str| Type::parse(text.as_bytes()).unwrap_err();
    assert_eq!(error("{Point=dd"), Error::Truncated);
    assert_eq!(error("[3z]"), Error::Unexpected(b'z'));
    assert_eq!(error("[4000000000[4000000000q]]"), Error::TooLarge);
    assert_eq!(error(&("^".repeat(MAX_DEPTH) + "i")), Error::TooDeep);
}

fn any_type() -> impl Strategy<Value = (String, Layout)> {
    let scalars = [("c", 1), ("S", 2), ("i", 4), ("d", 8), ("@", 8), ("^v", 8), ("D", 16)];
    let scalar = prop::sample::select(scalars.to_vec())
        .prop_map(|(text, size)| (text.to_owned(), Layout::from_size_align(size, size).unwrap()));
    scalar.prop_recursive(4, 32, 5, |inner| {
        let array = (1..5_usize, inner.clone()).prop_map(|(count, (text, layout))| {
            let whole = Layout::from_size_align(layout.size() * count, layout.align()).unwrap();
            (format!("[{count}{text}]"), whole)
        });
        let record = prop::collection::vec(inner, 1..5).prop_map(|fields| {
            let text: String = fields.iter().map(|field| field.0.as_str()).collect();
            let add = |whole: Layout, field: &(String, Layout)| whole.extend(field.1).unwrap().0;
            (format!("{{S={text}}}"), fields.iter().fold(Layout::new::<()>(), add).pad_to_align())
        });
        prop_oneof![array, record]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn sizes_follow_the_c_rules((text, layout) in any_type()) {
        prop_assert_eq!(size_and_alignment(&text), (layout.size(), layout.align()));
    }

    #[test]
    fn a_signature_splits_into_its_types(types in prop::collection::vec(any_type(), 1..6)) {
        let text: String = types.iter().map(|(text, _)| format!("{text}16")).collect();
        let found: Vec<_> = signature(text.as_bytes()).unwrap().iter().map(|t| t.text).collect();
        prop_assert_eq!(found, types.iter().map(|(text, _)| text.as_bytes()).collect::<Vec<_>>());
    }

    #[test]
    fn any_text_gives_an_error_or_one_of_its_prefixes(text in r#"[\[\]{}()<>=^@?"bijr0-9]{0,24}"#) {
        if let Ok(parsed) = Type::parse(text.as_bytes()) {
            prop_assert!(text.as_bytes().starts_with(parsed.text));
        }
    }
}
